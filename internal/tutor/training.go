package tutor

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"meno/internal/platform/db"
	"meno/internal/tutor/difficulty"
)

// Example describes one of a learner's problems for a training set. It holds no text, name, id or time.
// It is not ok for a problem that the tutor could not lead.
func (t *Tutor) Example(ctx context.Context, owner, id string) (e difficulty.Example, ok bool, err error) {
	p, l, err := t.lesson(ctx, owner, id)
	if err != nil && !errors.Is(err, errNoProblem) { // one that was deleted meanwhile is only left out
		return e, false, err
	}
	if l == nil || p.tags.Category == "" {
		return e, false, nil
	}
	messages, messagesErr := t.store.messages(ctx, p, 0)
	c, checkErr := readCheck(ctx, t.store, p)
	overrides, overridesErr := t.store.overrides(ctx, p)
	photoErr := t.store.Row(ctx, `
		SELECT MIN(r.confidence) FROM photo_readings r JOIN photos p ON p.id = r.photo_id
		WHERE p.problem_id = $1 AND p.account_id = $2 AND NOT r.second_look`, id, owner).Scan(&e.OCRConfidence)
	if err := cmp.Or(messagesErr, checkErr, overridesErr, photoErr); err != nil {
		return e, false, err
	}
	e.Features, e.KeyBasis, e.Outcome.Status = l.Features(), string(p.basis), string(p.state.Status)
	e.Tags = difficulty.Tags{Category: p.tags.Category, Skill: p.tags.Skill, Difficulty: p.tags.Difficulty}
	e.Steps, e.Overrides = []difficulty.Step{}, map[string]string{}
	for _, m := range messages {
		if m.role == roleLearner && !m.care {
			e.Steps = append(e.Steps, difficulty.Step{Verdict: m.verdict, Progress: m.progress, Mistake: m.mistake})
		} else if m.hintLevel > 0 && len(e.Steps) > 0 {
			e.Steps[len(e.Steps)-1].Hint = m.hintLevel
			e.Hints.Count, e.Hints.Top = e.Hints.Count+1, max(e.Hints.Top, m.hintLevel)
		}
	}
	if score := c.quiz.Score(); c.quiz.ID != "" && score.Finished() {
		e.Outcome.Quiz, e.Outcome.Transfer, e.Outcome.Confidence = new(score.Share()), string(c.transfer.status), new(c.confidence())
	}
	for _, o := range overrides {
		if e.Overrides[o.Field] = o.Value; o.Field == "key" {
			e.Overrides[o.Field] = "corrected" // a key is free text
		}
	}
	return e, true, nil
}

// LoadRater takes up the stored classifier of difficulty, or goes back to the rules if there is none.
func (t *Tutor) LoadRater(ctx context.Context) error {
	var content string
	var rater *difficulty.Model
	err := t.store.Row(ctx, `SELECT COALESCE(MAX(content), 'null') FROM difficulty_model`).Scan(&content)
	if err == nil {
		err = json.Unmarshal([]byte(content), &rater)
	}
	if err != nil {
		return fmt.Errorf("read the classifier of difficulty: %w", err)
	}
	t.rater.Store(rater)
	return nil
}

// StoreRater has every server on a database rate new problems by a classifier, or with nil by the rules.
func StoreRater(ctx context.Context, database *db.DB, rater *difficulty.Model) error {
	content, err := json.Marshal(rater)
	if err == nil {
		_, err = database.Exec(ctx, `INSERT INTO difficulty_model (id, content) VALUES (1, $1) ON CONFLICT (id) DO UPDATE SET content = $1`, string(content))
	}
	if err != nil {
		return fmt.Errorf("store the classifier of difficulty: %w", err)
	}
	return nil
}
