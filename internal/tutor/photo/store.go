package photo

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/safety"
)

var errNoPhoto = op.Errorf(op.NotFound, "That photo isn't here any more. Please send it again.")

// photo is a row of photos, with its readings from the oldest. It has at least one.
type photo struct {
	id, owner   string
	kind        Kind
	page, pages int
	rereading   bool
	createdAt   time.Time
	// problemID is empty until the learner confirms a text.
	problemID, confirmed string
	seq                  int
	edited               bool
	readings             []reading
}

// first is the reading that the learner was given: the last attempt that was not a second look.
func (ph photo) first() reading {
	for _, r := range slices.Backward(ph.readings) {
		if !r.second {
			return r
		}
	}
	return reading{}
}

func (ph photo) second() (reading, bool) {
	if i := slices.IndexFunc(ph.readings, func(r reading) bool { return r.second }); i >= 0 {
		return ph.readings[i], true
	}
	return reading{}, false
}

func readPhoto(ctx context.Context, from db.Reader, owner, id string) (photo, error) {
	ph := photo{id: id, owner: owner}
	err := from.Row(ctx, `
		SELECT kind, page, pages, rereading, created_at, COALESCE(problem_id, ''), message_seq, confirmed_text, edited
		FROM photos WHERE id = $1 AND account_id = $2`, id, owner).
		Scan(&ph.kind, &ph.page, &ph.pages, &ph.rereading, &ph.createdAt, &ph.problemID, &ph.seq, &ph.confirmed, &ph.edited)
	if err == nil {
		ph.readings, err = db.All(ctx, from, func(row db.Row) (r reading, err error) {
			err = row.Scan(&r.second, &r.outcome, &r.source, &r.text, &r.confidence, &r.note)
			return r, err
		}, `
			SELECT r.second_look, r.outcome, r.source, r.text, r.confidence, r.note
			FROM photo_readings r JOIN photos p ON p.id = r.photo_id
			WHERE p.id = $1 AND p.account_id = $2 ORDER BY r.attempt`, id, owner)
	}
	switch {
	case err != nil && !errors.Is(err, db.ErrNoRows):
		return ph, fmt.Errorf("read a photo: %w", err)
	case len(ph.readings) == 0:
		return ph, errNoPhoto
	}
	return ph, nil
}

// lockPhoto reads a photo afresh, and keeps others from changing it until tx ends.
func lockPhoto(ctx context.Context, tx *db.Tx, ph photo) (photo, error) {
	if _, err := tx.Exec(ctx, `UPDATE photos SET kind = kind WHERE id = $1 AND account_id = $2`, ph.id, ph.owner); err != nil {
		return ph, fmt.Errorf("lock a photo: %w", err)
	}
	return readPhoto(ctx, tx, ph.owner, ph.id)
}

func insertPhoto(ctx context.Context, tx *db.Tx, ph photo, now time.Time) error {
	_, err := tx.Exec(ctx, `INSERT INTO photos (id, account_id, kind, page, pages, rereading, created_at) VALUES ($1, $2, $3, $4, $5, FALSE, $6)`,
		ph.id, ph.owner, string(ph.kind), ph.page, ph.pages, now)
	if err != nil {
		return fmt.Errorf("store a photo: %w", err)
	}
	return nil
}

// record stores readings after those that ph has, and raises an alert for one that calls for it.
func (p *Photos) record(ctx context.Context, tx *db.Tx, ph photo, readings ...reading) error {
	for i, r := range readings {
		_, err := tx.Exec(ctx, `
			INSERT INTO photo_readings (photo_id, attempt, second_look, outcome, source, model, text, confidence, note, milliseconds, created_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)`,
			ph.id, len(ph.readings)+i+1, r.second, r.outcome, r.source, r.model, r.text, r.confidence, r.note, r.took.Milliseconds(), p.o.Now())
		if err == nil && r.concern != "" {
			err = p.o.Safety.Raise(ctx, tx, safety.Alert{Learner: ph.owner, Concern: r.concern, Place: "photo", SourceID: ph.id, Text: r.text})
		}
		if err != nil {
			return fmt.Errorf("store a photo's reading: %w", err)
		}
	}
	return nil
}

func setRereading(ctx context.Context, tx *db.Tx, owner, id string, rereading bool) error {
	if _, err := tx.Exec(ctx, `UPDATE photos SET rereading = $3 WHERE id = $1 AND account_id = $2`, id, owner, rereading); err != nil {
		return fmt.Errorf("mark a photo's second reading: %w", err)
	}
	return nil
}
