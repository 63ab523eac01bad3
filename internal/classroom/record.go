package classroom

import (
	"context"
	"slices"
	"strings"
	"time"

	"meno/internal/account/class"
	"meno/internal/maths/practice"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/quiz"
	"meno/internal/tutor"
)

// Record is one learner's problem, in brief.
type Record struct {
	ID         string       `json:"id"`
	LearnerID  string       `json:"learner_id"`
	Learner    string       `json:"learner"`
	Problem    quiz.Wording `json:"problem"`
	Tags       *tutor.Tags  `json:"tags,omitempty"`
	Status     string       `json:"status" enum:"open,solved,finished,set_aside,unsupported,choosing"`
	KeyBasis   string       `json:"key_basis,omitempty" enum:"proved,arithmetic_checked,model,teacher"`
	Turns      int          `json:"turns"`
	WrongTurns int          `json:"wrong_turns"`
	Hints      int          `json:"hints"`
	TopHint    int          `json:"top_hint"`
	Stuck      bool         `json:"stuck" doc:"The learner has needed a hint and made no progress since, or has asked for their teacher."`
	Flags      []string     `json:"flags" doc:"Any of failed_quiz, key_disputed and key_corrected."`
	QuizRight  int          `json:"quiz_right"`
	QuizTotal  int          `json:"quiz_total" doc:"0 until the quiz is finished."`
	Transfer   string       `json:"transfer,omitempty" enum:"right,wrong,skipped"`
	Confidence *float64     `json:"confidence,omitempty"`
	NeedsHelp  bool         `json:"needs_help" doc:"It is stuck, or its confidence is under 1."`
	Concern    string       `json:"concern,omitempty" enum:"asked,stuck,flagged,low_confidence" doc:"The most urgent thing that no teacher has dealt with."`
	CreatedAt  time.Time    `json:"created_at"`
	UpdatedAt  time.Time    `json:"updated_at"`
}

// These are pieces of SQL over t (taught) and p (problems). The teacher is $1 and the class $2.
const (
	fromRecords = ` FROM taught t JOIN problems p ON p.account_id = t.learner_id AND p.updated_at < t.ended_at
		WHERE t.teacher_id = $1 AND t.class_id = $2`

	isUnfinished    = `p.status IN ('open', 'set_aside')`
	isStuck         = `(p.stuck OR p.help_requested_at IS NOT NULL AND ` + isUnfinished + `)`
	isLow           = `p.confidence < 0.7`
	ofCheck         = ` FROM checks WHERE problem_id = p.id)`
	isNotUnderstood = `(p.quiz = 'failed' OR p.transfer = 'wrong')`
	hasFlag         = `EXISTS (SELECT 1 FROM problem_flags f WHERE f.problem_id = p.id AND f.created_at > `
	concern         = `CASE
		WHEN p.help_requested_at > p.attended_at AND ` + isUnfinished + ` THEN 'asked'
		WHEN p.stuck AND p.updated_at > p.attended_at THEN 'stuck'
		WHEN ` + hasFlag + `p.attended_at) THEN 'flagged'
		WHEN ` + isLow + ` AND (SELECT finished_at` + ofCheck + ` > p.attended_at THEN 'low_confidence' ELSE '' END`

	selectRecords = `SELECT p.id, t.learner_id, t.name, p.text, p.category, p.skill, p.difficulty, p.status, p.key_basis,
		p.turns, p.wrong_turns, p.hints, p.top_hint, ` + isStuck + `,
		COALESCE((SELECT string_agg(kind, ' ') FROM problem_flags WHERE problem_id = p.id), ''),
		COALESCE((SELECT quiz_right` + ofCheck + `, 0), COALESCE((SELECT quiz_total` + ofCheck + `, 0), p.transfer,
		p.confidence, ` + concern + `, p.created_at, p.updated_at` + fromRecords
)

// scanRecord leaves the problem to be typeset, which only those that are shown need.
func scanRecord(row db.Row) (r Record, err error) {
	var tags practice.Tags
	var flags string
	err = row.Scan(&r.ID, &r.LearnerID, &r.Learner, &r.Problem.Text, &tags.Category, &tags.Skill, &tags.Difficulty, &r.Status, &r.KeyBasis,
		&r.Turns, &r.WrongTurns, &r.Hints, &r.TopHint, &r.Stuck, &flags, &r.QuizRight, &r.QuizTotal, &r.Transfer, &r.Confidence, &r.Concern, &r.CreatedAt, &r.UpdatedAt)
	r.Tags, r.Flags = tutor.ShowTags(tags), slices.Sorted(strings.FieldsSeq(flags))
	r.NeedsHelp = r.Stuck || r.Confidence != nil && *r.Confidence < 1
	return r, err
}

func (d *Dashboard) typeset(r *Record) { r.Problem = quiz.Word(r.Problem.Text, d.o.Limits) }

// RecordID names a learner's problem in a path.
type RecordID struct {
	class.ID
	ProblemID string `path:"problem" doc:"The problem's id."`
}

// FindRecord reads a problem that a teacher may see. Any other is not found.
func FindRecord(ctx context.Context, from db.Reader, teacher string, id RecordID) (Record, error) {
	r, err := scanRecord(from.Row(ctx, selectRecords+` AND p.id = $3`, teacher, id.ClassID, id.ProblemID))
	return r, op.Found(err, op.Errorf(op.NotFound, "That record isn't in one of your classes. It may have been deleted."))
}
