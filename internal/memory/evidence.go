package memory

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"time"

	"meno/internal/memory/fsrs"
	"meno/internal/memory/mastery"
	"meno/internal/platform/db"
)

// Kind is the activity that evidence came from.
type Kind string

// The kinds of evidence.
const (
	Step     Kind = "step"     // a step of a problem in Solve
	Quiz     Kind = "quiz"     // a question of a quiz
	Transfer Kind = "transfer" // a problem like one just solved, tried once with no help
	Card     Kind = "card"     // a flashcard, marked by the learner
	Paper    Kind = "paper"    // a question that was marked in Grade
	Talk     Kind = "talk"     // something said in Study
	Teach    Kind = "teach"    // a program, or an explanation to the peer, in Teach
	// Assistant is a question or a card that the learner's own assistant set or marked.
	Assistant Kind = "assistant"
)

// The outcomes. They are stored.
const (
	Right = "right"
	Hard  = "hard" // a card that was recalled with effort
	Wrong = "wrong"
	Stuck = "stuck"

	Asked    = "asked"
	Returned = "returned" // asked again
	Confused = "confused"
	GotIt    = "got_it"
	Shown    = "shown" // defined on the way to something else

	// These two are an assistant's word, and are no answers.
	ReportedRight = "reported_right"
	ReportedWrong = "reported_wrong"
)

// Evidence is one thing that a learner showed of one concept. It holds none of
// their answers, so it outlives the record that it came from.
type Evidence struct {
	Learner  string
	Kind     Kind
	SourceID string
	// Skill is a concept's id, and Name how it was written. Document is where it was met, if in one.
	Skill, Name, Document string
	Outcome               string
	// Item, if set, is what was asked. Getting the same one right again that day shows nothing new.
	Item string
	// HintLevel is the strongest hint that had been given on the step.
	HintLevel int
	Mistake   string
	At        time.Time
}

func (e Evidence) observation(zone *time.Location) mastery.Observation {
	const hardCredit = 0.6
	o := mastery.Observation{On: fsrs.DayOf(e.At, zone)}
	switch e.Outcome {
	case Right:
		o.Sign, o.Credit = mastery.Answer, mastery.Credit(e.HintLevel)
	case Hard:
		o.Sign, o.Credit = mastery.Answer, hardCredit
	case Wrong:
		o.Sign = mastery.Answer
	case Stuck:
		if o.Sign = mastery.Stuck; e.Mistake != "" {
			o.Sign = mastery.Answer
		}
	case Confused:
		o.Sign = mastery.Confused
	case Asked:
		o.Sign = mastery.Asked
	case Returned:
		o.Sign = mastery.Returned
	case GotIt:
		o.Sign = mastery.Claimed
	case ReportedRight:
		o.Sign, o.Credit = mastery.Reported, 1
	case ReportedWrong:
		o.Sign = mastery.Reported
	}
	return o
}

// Record adds evidence and updates its learner's mastery, in the transaction that stores its cause.
// It reads at most a day of the concept's evidence, so its cost does not grow with the log.
func Record(ctx context.Context, tx *db.Tx, e Evidence) error {
	const sameDay = 16 * time.Hour
	item := int64(crc32.ChecksumIEEE([]byte(e.Item)))
	if e.Item != "" && e.Outcome == Right {
		var repeated bool
		err := tx.Row(ctx, `SELECT EXISTS (SELECT 1 FROM evidence WHERE account_id = $1 AND skill = $2 AND created_at > $3 AND item = $4 AND outcome = $5)`,
			e.Learner, e.Skill, e.At.Add(-sameDay), item, Right).Scan(&repeated)
		if repeated || err != nil {
			return err
		}
	}
	_, err := tx.Exec(ctx, `
		INSERT INTO evidence (id, account_id, kind, source_id, skill, outcome, hint_level, mistake, created_at, document_id, name, item)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)`,
		db.NewID(), e.Learner, string(e.Kind), e.SourceID, e.Skill, e.Outcome, e.HintLevel, e.Mistake, e.At, db.NullIfEmpty(e.Document), e.Name, item)
	if err := cmp.Or(err, observe(ctx, tx, e)); err != nil {
		return fmt.Errorf("record evidence: %w", err)
	}
	return nil
}

// Retract removes the evidence that a source gave at one moment, because a teacher has changed its mark.
func Retract(ctx context.Context, tx *db.Tx, learner, sourceID string, at time.Time) error {
	if _, err := tx.Exec(ctx, `DELETE FROM evidence WHERE account_id = $1 AND source_id = $2 AND created_at = $3`, learner, sourceID, at); err != nil {
		return fmt.Errorf("retract evidence: %w", err)
	}
	return nil
}

// Withdraw removes the evidence of a record that a teacher has deleted, which is their word that it should not count.
func Withdraw(ctx context.Context, database *db.DB, learner, sourceID string) error {
	if _, err := database.Exec(ctx, `DELETE FROM evidence WHERE account_id = $1 AND source_id = $2`, learner, sourceID); err != nil {
		return fmt.Errorf("withdraw evidence: %w", err)
	}
	return nil
}

// Reported gives a right or wrong answer as the word of the learner's own assistant, which earns no mastery.
func (e Evidence) Reported() Evidence {
	wrong := e.Outcome == Wrong
	if e.Kind, e.Outcome = Assistant, ReportedRight; wrong {
		e.Outcome = ReportedWrong
	}
	return e
}
