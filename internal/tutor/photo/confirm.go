package photo

import (
	"context"
	"fmt"
	"slices"

	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// Confirmation is the learner's word on what a photo says.
type Confirmation struct {
	// ID is the photo's, or empty if the text was simply typed.
	ID   string
	Text string
	// Edited is set if the client saw the learner change the text. One that matches no reading is edited anyway.
	Edited bool
}

// Sent is a photo in a problem's conversation.
type Sent struct {
	ID string
	// Seq is the learner's message, or 0 for the problem itself.
	Seq int
	// Rereading is set while a second reading may still correct the problem.
	Rereading bool
}

// Check refuses a photo that cannot be confirmed, so that no model call is spent first.
func (p *Photos) Check(ctx context.Context, owner string, c Confirmation) error {
	if c.ID == "" {
		return nil
	}
	ph, err := readPhoto(ctx, p.o.DB, owner, c.ID)
	if err != nil {
		return err
	}
	return ph.unused()
}

func (ph photo) unused() error {
	if ph.problemID != "" {
		return op.Errorf(op.Conflict, "That photo has been used already. Look for it in your past problems.")
	}
	return nil
}

// ConfirmProblem ties a photo to the problem that it starts, in the transaction that stores that.
func (p *Photos) ConfirmProblem(ctx context.Context, tx *db.Tx, caller op.Caller, c Confirmation, problemID string) (Sent, error) {
	if c.ID == "" {
		return Sent{}, nil
	}
	ph, err := confirm(ctx, tx, caller.ID, c, problemID, 0)
	if err != nil || !ph.correctable() {
		return Sent{ID: c.ID}, err
	}
	// A job that is under way will find the confirmation. One that has finished left its reading for now.
	if second, _ := ph.second(); !ph.rereading && second.supersedes(ph.first(), p.o.Maths) {
		return Sent{ID: c.ID, Rereading: true}, p.queueReread(ctx, tx, caller, ph.id)
	}
	return Sent{ID: c.ID, Rereading: ph.rereading}, nil
}

// ConfirmWorking ties a photo to a learner's message, in the transaction that stores that.
func ConfirmWorking(ctx context.Context, tx *db.Tx, owner string, c Confirmation, problemID string, seq int) error {
	if c.ID == "" {
		return nil
	}
	_, err := confirm(ctx, tx, owner, c, problemID, seq)
	return err
}

func confirm(ctx context.Context, tx *db.Tx, owner string, c Confirmation, problemID string, seq int) (photo, error) {
	ph, err := lockPhoto(ctx, tx, photo{id: c.ID, owner: owner})
	if err == nil {
		err = ph.unused()
	}
	if err != nil {
		return ph, err
	}
	ph.problemID, ph.confirmed, ph.seq = problemID, c.Text, seq
	ph.edited = c.Edited || !slices.ContainsFunc(ph.readings, func(r reading) bool { return sameWords(r.text, c.Text) })
	_, err = tx.Exec(ctx, `UPDATE photos SET problem_id = $3, message_seq = $4, confirmed_text = $5, edited = $6 WHERE id = $1 AND account_id = $2`,
		ph.id, ph.owner, problemID, seq, c.Text, ph.edited)
	if err != nil {
		return ph, fmt.Errorf("confirm a photo: %w", err)
	}
	return ph, nil
}

// correctable reports whether the photo's problem stands on the first reading alone. A line of working
// has been marked as the learner confirmed it, and is left so.
func (ph photo) correctable() bool {
	return ph.problemID != "" && ph.seq == 0 && !ph.edited && sameWords(ph.confirmed, ph.first().text)
}

// Of lists a problem's photos.
func (p *Photos) Of(ctx context.Context, owner, problemID string) ([]Sent, error) {
	sent, err := db.All(ctx, p.o.DB, func(row db.Row) (s Sent, err error) {
		err = row.Scan(&s.ID, &s.Seq, &s.Rereading)
		return s, err
	}, `SELECT id, message_seq, rereading AND NOT edited AND message_seq = 0 FROM photos WHERE problem_id = $1 AND account_id = $2`, problemID, owner)
	if err != nil {
		return nil, fmt.Errorf("list a problem's photos: %w", err)
	}
	return sent, nil
}
