// Package classroom owns what a teacher sees of a class: the live board, records and transcripts,
// charts, mastery, exports and safety alerts. Set work and the live room are in packages inside it.
//
// Every query on learners' data starts from the view taught, with the teacher's id.
package classroom

import (
	"embed"
	"time"

	"meno/internal/account"
	"meno/internal/maths/expr"
	"meno/internal/memory"
	"meno/internal/platform/bus"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/safety"
	"meno/internal/tutor"
)

// Migrations creates the tables of the packages inside this one.
//
//go:embed migrations/*.sql
var Migrations embed.FS

// Options are what [New] needs.
type Options struct {
	DB     *db.DB
	Bus    *bus.Bus
	Tutor  *tutor.Tutor
	Memory *memory.Memory
	Safety *safety.Safety
	Limits expr.Limits
	Now    func() time.Time
}

// Dashboard is every teacher's view.
type Dashboard struct{ o Options }

// New does not use the database.
func New(o Options) *Dashboard { return &Dashboard{o} }

// Register declares this package's operations.
func (d *Dashboard) Register(api *op.API) {
	op.Register(api, op.Spec{
		Name: "get_board", Route: "GET /api/v1/classes/{id}/board", Summary: "See who needs help",
		Description: "Lists a class's learners, most urgent first, each with the problem that explains their place. With seen and wait, it waits for a change.",
		Who:         account.IsTeacher, Socket: true,
	}, d.board)
	op.Register(api, op.Spec{
		Name: "get_charts", Route: "GET /api/v1/classes/{id}/charts", Summary: "Get a class's figures",
		Description: "Counts problems by day, category, difficulty, hints, confidence, quiz and transfer result, and lists the commonest mistakes.",
		Who:         account.IsTeacher,
	}, d.charts)
	op.Register(api, op.Spec{
		Name: "list_records", Route: "GET /api/v1/classes/{id}/records", Summary: "List a class's problems",
		Description: "Lists the problems that a class's learners have worked on, latest first, a page at a time.", Who: account.IsTeacher,
	}, d.listRecords)
	op.Register(api, op.Spec{
		Name: "export_results", Route: "GET /api/v1/classes/{id}/results.csv", Summary: "Export results",
		Description: "Returns the records that pass the filters as CSV, with learners' names.", Who: account.IsTeacher,
	}, d.exportResults)
	op.Register(api, op.Spec{
		Name: "export_training_set", Route: "GET /api/v1/classes/{id}/training.jsonl", Summary: "Export a training set",
		Description: "Returns a JSON line for each problem: its features, tags, hints, steps, outcome and overrides, with no text, name, id or time.",
		Who:         account.IsTeacher,
	}, d.exportTraining)
	op.Register(api, op.Spec{
		Name: "list_alerts", Route: "GET /api/v1/alerts", Summary: "List safety alerts",
		Description: "Lists the alerts about the caller's learners, newest first. The owner also gets those about people with no teacher.",
		Who:         account.IsTeacher,
	}, d.listAlerts)
	op.Register(api, op.Spec{
		Name: "acknowledge_alert", Route: "POST /api/v1/alerts/{id}/acknowledgement", Summary: "Acknowledge an alert",
		Description: "Closes an alert, once somebody has acted on it.", Who: account.IsTeacher, NoTool: "only a person can say that a child has been seen to",
	}, d.acknowledge)
	d.registerRecord(api)
	d.registerMastery(api)
}

func (d *Dashboard) registerRecord(api *op.API) {
	const record = " /api/v1/classes/{id}/records/{problem}"
	op.Register(api, op.Spec{
		Name: "get_transcript", Route: "GET" + record, Summary: "Read a transcript",
		Description: "Returns a learner's whole conversation, with each verdict, the key, and what the guard held back. It holds the answer.",
		Who:         account.IsTeacher,
	}, d.transcript)
	op.Register(api, op.Spec{
		Name: "get_record_photo", Route: "GET" + record + "/photos/{photo}", Summary: "Get a transcript's photo",
		Description: "Returns a photo that a learner sent in a problem, as a JPEG.", Who: account.IsTeacher,
	}, d.photo)
	op.Register(api, op.Spec{
		Name: "correct_tags", Route: "PUT" + record + "/tags", Summary: "Correct a problem's tags",
		Description: "Sets its skill or category, and its difficulty. What Meno had is kept beside them.", Who: account.IsTeacher,
	}, d.correctTags)
	op.Register(api, op.Spec{
		Name: "correct_key", Route: "PUT" + record + "/key", Summary: "Correct a problem's key",
		Description: "Sets its answer and steps. A learner who had reached that answer has solved it; any other is told, and starts it again. " +
			"In set work, a new answer goes to the whole class.",
		Who: account.IsTeacher,
	}, d.correctKey)
	op.Register(api, op.Spec{
		Name: "dismiss_record", Route: "POST" + record + "/dismissal", Summary: "Take a problem off the board",
		Description: "Notes that it has been dealt with. It comes back if something new happens in it.", Who: account.IsTeacher,
	}, d.dismiss)
	op.Register(api, op.Spec{
		Name: "delete_record", Route: "DELETE" + record, Summary: "Delete a record",
		Description: "Deletes a learner's problem, with its conversation, photos and rooms, for good. A safety alert that it raised stays.",
		Who:         account.IsTeacher,
	}, d.deleteRecord)
	op.Register(api, op.Spec{
		Name: "suggest_similar", Route: "POST" + record + "/similar", Summary: "Find similar problems",
		Description: "Offers up to three problems like a learner's, with their answers, to work through in a live room. A model writes those that the engine cannot.",
		Who:         account.IsTeacher, ReadOnly: true,
	}, d.similar)
}
