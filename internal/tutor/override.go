package tutor

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"meno/internal/maths/practice"
	"meno/internal/maths/solve"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/tutor/key"
	"meno/internal/tutor/lesson"
	"meno/internal/tutor/recap"
)

// Override is a teacher's correction of a problem. No learner's operation returns one.
type Override struct {
	Field string `json:"field" enum:"category,skill,difficulty,key"`
	Was   string `json:"was" doc:"What Meno first had."`
	Value string `json:"value"`
}

func (s store) overrides(ctx context.Context, p problem) ([]Override, error) {
	return db.All(ctx, s, func(row db.Row) (o Override, err error) {
		err = row.Scan(&o.Field, &o.Was, &o.Value)
		return o, err
	}, `SELECT o.field, o.was, o.value FROM problem_overrides o JOIN problems p ON p.id = o.problem_id
		WHERE p.id = $1 AND p.account_id = $2 ORDER BY o.field`, p.id, p.owner)
}

func (t *Tutor) keepOverride(ctx context.Context, tx *db.Tx, p problem, o Override) error {
	_, err := tx.Exec(ctx, `
		INSERT INTO problem_overrides (problem_id, field, was, value, created_at) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (problem_id, field) DO UPDATE SET value = $4, created_at = $5`, p.id, o.Field, o.Was, o.Value, t.now())
	if err != nil {
		return fmt.Errorf("keep an override: %w", err)
	}
	return nil
}

// OverrideTags gives a problem a teacher's tags. A skill brings its own category.
func (t *Tutor) OverrideTags(ctx context.Context, owner, id string, tags practice.Tags) error {
	if skill := practice.Find(tags.Skill); skill != nil {
		tags.Category = skill.Category
	} else if tags.Skill != "" || !slices.ContainsFunc(practice.AllCategories(), func(c practice.Category) bool { return c.ID == tags.Category }) {
		return op.Errorf(op.Invalid, "There is no such skill or category. Pick one from the list.")
	}
	p, err := t.store.problem(ctx, owner, id)
	if err != nil {
		return err
	}
	return t.store.Write(ctx, func(tx *db.Tx) error {
		err := cmp.Or(lockProblem(ctx, tx, p), storeTags(ctx, tx, p, tags))
		for _, o := range []Override{
			{"category", p.tags.Category, tags.Category}, {"skill", p.tags.Skill, tags.Skill}, {"difficulty", string(p.tags.Difficulty), string(tags.Difficulty)},
		} {
			if err == nil && o.Was != o.Value {
				err = t.keepOverride(ctx, tx, p, o)
			}
		}
		return err
	})
}

func storeTags(ctx context.Context, tx *db.Tx, p problem, tags practice.Tags) error {
	_, err := tx.Exec(ctx, `UPDATE problems SET category = $3, skill = $4, difficulty = $5 WHERE id = $1 AND account_id = $2`,
		p.id, p.owner, tags.Category, tags.Skill, string(tags.Difficulty))
	return err
}

// Dispute refuses an answer that the engine has proved wrong, so that a slip of typing overrules no proof.
func (t *Tutor) Dispute(text, answer string) error {
	if worked, err := solve.Read(text, t.limits); err == nil && worked.Check(answer) == solve.Wrong {
		return op.Errorf(op.Conflict, "Meno works that out as %s, and not as your answer. Check it, or overrule Meno if you are sure.", worked.Answer())
	}
	return nil
}

// OverrideKey gives a problem a teacher's key, and says whether its answer is new. A learner who had already
// reached that answer has solved the problem; any other starts it again.
func (t *Tutor) OverrideKey(ctx context.Context, owner, id, answer, steps string) (k *key.Key, isNew bool, err error) {
	p, l, err := t.lesson(ctx, owner, id)
	if err != nil {
		return nil, false, err
	}
	if p.state.Status == lesson.Choosing {
		return nil, false, op.Errorf(op.Conflict, "The learner has not yet picked one of these problems.")
	}
	k, keyErr := t.teachersKey(p.text, answer, steps)
	messages, messagesErr := t.store.messages(ctx, p, 0)
	if err := cmp.Or(keyErr, messagesErr); err != nil {
		return nil, false, err
	}
	a, was := t.admitKeyed(p.text, k), answerOf(p, l)
	isNew = was != k.Answer && !t.isAnswer(k, was)
	if builtIn, err := t.admitByEngine(p.text); err == nil && p.key != nil && isNew && builtIn.lesson.Worked() != nil && builtIn.lesson.Worked().Check(answer) == solve.Correct {
		a = builtIn // the engine's own answer brings its own steps back
	}
	lead := "My answer key has been corrected, so let's look at this one again."
	if isNew && t.hadGiven(k, p, messages) {
		a.lesson.Status, a.opening, lead = lesson.Solved, "The answer that you gave is right.", "My answer key has been corrected."
	}
	a.model, a.lesson.Choices, a.lesson.Picked = p.intakeModel, p.state.Choices, p.state.Picked
	return k, isNew, t.store.Write(ctx, func(tx *db.Tx) error {
		if err := cmp.Or(lockProblem(ctx, tx, p), t.keepOverride(ctx, tx, p, Override{"key", was, k.Answer})); err != nil {
			return err
		}
		if p.state.Earned() && !isNew { // the learner's result and their check stand
			p.key, p.basis, p.state.Story, p.state.Route = k, k.Basis, a.lesson.Story, a.lesson.Route
			return restateProblem(ctx, tx, p)
		}
		if err := t.restate(ctx, tx, p, a, lead); err != nil || p.tags.Category == "" {
			return err
		}
		return storeTags(ctx, tx, p, p.tags)
	})
}

func (t *Tutor) isAnswer(k *key.Key, text string) bool {
	value := key.Value(text, t.limits)
	return !k.Argument && value != nil && key.Matches(key.Value(k.Answer, t.limits), value)
}

// hadGiven reports whether the old key turned down what is the answer by the new one.
func (t *Tutor) hadGiven(k *key.Key, p problem, messages []message) bool {
	if route := p.state.Route; route != nil && route.Disputes > 0 && t.isAnswer(k, route.Own) {
		return true
	}
	return slices.ContainsFunc(messages, func(m message) bool {
		return m.verdict == string(solve.Wrong) && recap.Mark(p.text, k.Answer, m.text, t.limits) == solve.Correct
	})
}
