package memory

import (
	"net/http"

	"meno/internal/account"
	"meno/internal/platform/op"
)

// Register declares this package's operations.
func (m *Memory) Register(api *op.API, turns *op.Limit) {
	op.Register(api, op.Spec{
		Name: "get_today", Route: "GET /api/v1/today", Summary: "See what to do today",
		Description: "Returns what the caller last struggled with, the reviews that are due, and the best thing to learn next with the reason.", Who: op.SignedIn,
	}, m.getToday)
	op.Register(api, op.Spec{
		Name: "set_time_zone", Route: "PUT /api/v1/me/time-zone", Summary: "Set your time zone",
		Description: "Says where the caller's days begin and end, for the scheduling of reviews.", Who: op.SignedIn, NoTool: account.NoToolSettings,
	}, m.setZone)
	op.Register(api, op.Spec{
		Name: "get_map", Route: "GET /api/v1/map", Summary: "Get the map of concepts",
		Description: "Returns the maths skills and the concepts of the caller's documents, each with its state, and the relations between them.", Who: op.SignedIn,
	}, m.getMap)
	op.Register(api, op.Spec{
		Name: "get_concept", Route: "GET /api/v1/map/concept", Summary: "Get one concept",
		Description: "Returns a concept's state, the evidence for it, the pages that it came from and its neighbours.", Who: op.SignedIn,
	}, m.getConcept)
	op.Register(api, op.Spec{
		Name: "get_graph", Route: "GET /api/v1/documents/{id}/graph", Summary: "See how far a document's concepts are drawn",
		Description: "Counts a document's concepts, and the calls that a model would take to find more.", Who: op.SignedIn,
	}, m.getGraph)
	op.Register(api, op.Spec{
		Name: "refine_graph", Route: "POST /api/v1/documents/{id}/graph", Summary: "Have a model find a whole document's concepts",
		Description: "Spends the calls that get_graph named, in the background.", Who: op.SignedIn, Limit: turns, Status: http.StatusAccepted,
	}, m.refineWhole)
	op.Register(api, op.Spec{
		Name: "get_learning_bar", Route: "GET /api/v1/documents/{id}/progress", Summary: "Get a book's learning bar",
		Description: "Returns the caller's current, learned and planned sections, and how often they were confused in each.", Who: op.SignedIn,
	}, m.getBar)
	op.Register(api, op.Spec{
		Name: "mark_section", Route: "PUT /api/v1/documents/{id}/progress", Summary: "Tick or plan a section",
		Description: "Sets a section's status, and that of all the sections inside it. This is the learner's own word, and changes no concept's mastery.", Who: op.SignedIn,
	}, m.markSection)
	m.registerConversations(api)
}

func (m *Memory) registerConversations(api *op.API) {
	op.Register(api, op.Spec{
		Name: "list_subtopics", Route: "GET /api/v1/memory", Summary: "List what Meno remembers of chats",
		Description: "Lists the sections of which the caller has a conversation memory, the last used first.", Who: op.SignedIn,
	}, m.listSubtopics)
	op.Register(api, op.Spec{
		Name: "get_subtopic_memory", Route: "GET /api/v1/memory/subtopic", Summary: "Get a subtopic's summary",
		Description: "Returns the rolling summary that goes into the tutor's prompt.", Who: op.SignedIn,
	}, m.getSummary)
	op.Register(api, op.Spec{
		Name: FullTool, Route: "GET /api/v1/memory/subtopic/events", Summary: "Get a subtopic's full log",
		Description: "Returns what the caller and the tutor have said about a section, word for word, up to a number of characters.", Who: op.SignedIn,
	}, m.getLog)
	op.Register(api, op.Spec{
		Name: "erase_subtopic_memory", Route: "DELETE /api/v1/memory/subtopic", Summary: "Erase a subtopic's memory",
		Description: "Deletes its log and its summary for good. Chats and mastery stay.", Who: op.SignedIn,
	}, m.eraseSubtopic)
	op.Register(api, op.Spec{
		Name: "erase_conversation_memory", Route: "DELETE /api/v1/memory", Summary: "Erase all conversation memory",
		Description: "Deletes every subtopic's log and summary for good. Chats and mastery stay.", Who: op.SignedIn,
	}, m.eraseAll)
}
