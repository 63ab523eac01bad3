package grader

import (
	"cmp"
	"context"
	"strings"

	"meno/internal/grader/mark"
	"meno/internal/library/prose"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/safety"
)

type overriding struct {
	questionID
	Score    float64 `json:"score" minimum:"0"`
	Feedback string  `json:"feedback,omitempty" maxLength:"2000" doc:"In place of Meno's. The learner sees it as it is."`
}

func (g *Grader) override(ctx context.Context, caller op.Caller, in overriding) (Grading, error) {
	b, marker, err := g.find(ctx, caller, in.ID)
	if err != nil || !marker {
		return Grading{}, cmp.Or(err, op.Errorf(op.Forbidden, "Only the learner's teacher can change a mark."))
	}
	err = g.change(ctx, b.id, in.ID, func(tx *db.Tx, b *bundle) error {
		q, a, err := b.answerTo(in.Label)
		if err != nil {
			return err
		}
		if in.Score = rounded(in.Score); in.Score > rounded(q.Max) {
			return op.Errorf(op.Invalid, "That question is worth %s at most.", mark.Figure(q.Max))
		}
		m := mark.Mark{Score: &in.Score, Judge: mark.Teacher, Feedback: "Your teacher has marked this."}
		if in.Score == rounded(q.Max) {
			m.Score, m.Feedback = &q.Max, "Correct."
		} else if a.Mark.Score != nil && *a.Mark.Score < q.Max {
			m.Feedback, m.WrongLine = a.Mark.Feedback, a.Mark.WrongLine
		}
		m.Feedback, a.Mark.Skill = cmp.Or(prose.Clean(in.Feedback), m.Feedback), cmp.Or(a.Mark.Skill, g.taskOf(b, a.label).Skill())
		a.state, a.Override = done, &m
		return cmp.Or(a.save(ctx, tx, b.scripts[0]), g.settle(ctx, tx, b, b.scripts[0]))
	})
	if err != nil {
		return Grading{}, err
	}
	return g.get(ctx, caller, in.gradingID)
}

type retyping struct {
	questionID
	Text string `json:"text" limit:"message" doc:"What is really written, a line for each line."`
}

// retype marks an answer again from a person's reading of it.
func (g *Grader) retype(ctx context.Context, caller op.Caller, in retyping) (Grading, error) {
	b, marker, err := g.findToChange(ctx, caller, in.ID)
	if err != nil {
		return Grading{}, err
	}
	_, old, err := b.answerTo(in.Label)
	if err := cmp.Or(err, g.startSet(ctx, b)); err != nil {
		return Grading{}, err
	}
	if old.Override != nil && !marker {
		return Grading{}, op.Errorf(op.Conflict, "Your teacher has marked this one, so only they can change it.")
	}
	text := strings.TrimSpace(prose.Clean(in.Text))
	concern := safety.Concern("")
	if !marker {
		concern = g.o.Safety.Screen(ctx, caller, text)
	}
	a := &answer{label: old.label, Lines: old.Lines, Basis: old.Basis, Corrected: &text}
	g.check(b, a, cmp.Or(concern, b.scripts[0].concern) != "")
	err = g.change(ctx, b.id, in.ID, func(tx *db.Tx, b *bundle) error {
		s := b.scripts[0]
		_, now, err := b.answerTo(in.Label)
		if err != nil {
			return err
		}
		if a.id, a.Fed, a.FedAt = now.id, now.Fed, now.FedAt; concern != "" {
			s.concern, s.unraised = concern, text
		}
		if marker {
			b.owner = "" // a teacher's reading is no guess
		}
		return cmp.Or(g.store(ctx, tx, b, s, a), g.settle(ctx, tx, b, s))
	})
	if err != nil {
		return Grading{}, err
	}
	return g.get(ctx, caller, in.gradingID)
}

type matching struct {
	gradingID
	Learner string `json:"learner" maxLength:"40" doc:"The id of one of the class's learners, or empty for nobody."`
}

// match gives a script to a learner. If it was somebody else's, it is taken back from them, and must be released again.
func (g *Grader) match(ctx context.Context, caller op.Caller, in matching) (Grading, error) {
	b, _, err := g.findToChange(ctx, caller, in.ID)
	if err != nil || b.class == "" {
		return Grading{}, cmp.Or(err, op.Errorf(op.Conflict, "A learner handed this paper in, so it stays theirs."))
	}
	err = g.change(ctx, b.id, in.ID, func(tx *db.Tx, b *bundle) error {
		s := b.scripts[0]
		var enrolled, taken bool
		err := tx.Row(ctx, `
			SELECT EXISTS (SELECT 1 FROM class_members WHERE class_id = $1 AND account_id = $2), EXISTS (SELECT 1 FROM gradings WHERE paper_id = $3 AND account_id = $2)`,
			b.class, in.Learner, b.id).Scan(&enrolled, &taken)
		switch {
		case err != nil || in.Learner == s.learner:
			return err
		case in.Learner != "" && !enrolled:
			return op.Errorf(op.NotFound, "That learner isn't in this class.")
		case taken:
			return op.Errorf(op.Conflict, "Another paper of this set is theirs already. Change that one first.")
		}
		err = g.withdraw(ctx, tx, b, s)
		s.learner, s.writtenName = in.Learner, cmp.Or(s.writtenName, " ") // so that no later guess undoes this
		return cmp.Or(err, g.settle(ctx, tx, b, s))
	})
	if err != nil {
		return Grading{}, err
	}
	return g.get(ctx, caller, in.gradingID)
}
