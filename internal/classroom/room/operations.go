package room

import (
	"net/http"

	"meno/internal/account"
	"meno/internal/platform/op"
)

// Register declares this package's operations. Each side may send so many times a minute; 0 is no limit.
func (s *Rooms) Register(api *op.API, sendsPerMinute int) {
	sends := op.PerLearner(sendsPerMinute, "marks and messages")
	op.Register(api, op.Spec{
		Name: "open_room", Route: "POST /api/v1/classes/{id}/records/{problem}/rooms", Summary: "Invite a learner to a live room",
		Description: "Pauses the learner's tutor until they join or the room ends. The room ends by itself if the teacher stops calling get_room.",
		Who:         account.IsTeacher, Status: http.StatusCreated,
	}, s.open)
	op.Register(api, op.Spec{
		Name: "get_my_room", Route: "GET /api/v1/me/room", Summary: "See if a teacher is waiting",
		Description: "Returns the live room that the learner is invited to or in, if any. With seen and wait, it waits for a change.",
		Who:         op.SignedIn, Socket: true,
	}, s.watchSummons)
	op.Register(api, op.Spec{
		Name: "join_room", Route: "POST /api/v1/rooms/{id}/joining", Summary: "Accept an invitation",
		Description: "Lets the learner chat and draw in the room, and lifts the pause on their tutor.", Who: op.SignedIn,
	}, s.join)
	op.Register(api, op.Spec{
		Name: "get_room", Route: "GET /api/v1/rooms/{id}", Summary: "Read a room",
		Description: "Returns a room with its events after a number, in order. With wait, it waits for the next one.", Who: op.SignedIn, Socket: true,
	}, s.watch)
	op.Register(api, op.Spec{
		Name: "say_in_room", Route: "POST /api/v1/rooms/{id}/messages", Summary: "Send a chat message",
		Description: "Adds a message, which may hold maths, to a live room.", Who: op.SignedIn, Limit: sends, Socket: true, Unkept: true,
	}, s.say)
	op.Register(api, op.Spec{
		Name: "draw_in_room", Route: "POST /api/v1/rooms/{id}/marks", Summary: "Draw on the whiteboard",
		Description: "Adds marks in order. One that was sent before is not added again. A learner is refused while their drawing is off.",
		Who:         op.SignedIn, Limit: sends, Socket: true, Unkept: true,
	}, s.draw)
	op.Register(api, op.Spec{
		Name: "allow_drawing", Route: "PUT /api/v1/rooms/{id}/permission", Summary: "Switch the learner's drawing on or off",
		Description: "The learner can still chat.", Who: account.IsTeacher,
	}, s.permit)
	op.Register(api, op.Spec{
		Name: "end_room", Route: "POST /api/v1/rooms/{id}/ending", Summary: "End a room",
		Description: "Frees the learner. Both sides can still read what was said and drawn.", Who: account.IsTeacher,
	}, s.end)
}
