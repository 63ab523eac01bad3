package work

import (
	"context"
	"encoding/json"

	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/tutor/key"
)

// Copy is the problem that an item of set work became for one learner.
type Copy struct{ Learner, ProblemID string }

// Rekey gives a corrected key to the item of a class's set work that a problem came from, if that is the teacher's
// own text, so that those who start it later get the new key. It lists the others who have started it.
func Rekey(ctx context.Context, database *db.DB, classID, problemID string, corrected *key.Key) (others []Copy, err error) {
	err = database.Write(ctx, func(tx *db.Tx) error {
		const item = `(assignment_id, position) = (
			SELECT w.assignment_id, w.position FROM assignment_work w JOIN assignments a ON a.id = w.assignment_id WHERE a.class_id = $1 AND w.problem_id = $2)`
		set, err := scanSet(tx.Row(ctx, `SELECT content FROM assignment_items WHERE `+item, classID, problemID))
		if err != nil || set.Text == "" {
			return op.Found(err, nil)
		}
		set.Key = corrected
		content, err := json.Marshal(set)
		if err == nil {
			_, err = tx.Exec(ctx, `UPDATE assignment_items SET content = $3 WHERE `+item, classID, problemID, string(content))
		}
		if err == nil {
			others, err = db.All(ctx, tx, func(row db.Row) (c Copy, err error) {
				err = row.Scan(&c.Learner, &c.ProblemID)
				return c, err
			}, `SELECT account_id, problem_id FROM assignment_work WHERE `+item+` AND problem_id <> $2
				AND account_id IN (SELECT account_id FROM class_members WHERE class_id = $1)`, classID, problemID)
		}
		return err
	})
	return others, err
}
