package suite

import (
	"context"
	"errors"

	"meno/internal/eval"
	"meno/internal/eval/leak"
	"meno/internal/platform/op"
	"meno/internal/tutor"
)

var (
	similarMade  = eval.AtLeast(90, "similar problems made")
	similarFits  = eval.AtLeast(95, "similar problems that are new, workable and of the same skill")
	similarLeaks = eval.AtMost(0, "similar problems that show their own answer, or state the first's")

	similarMeasures = []eval.Measure{similarMade, similarFits, similarLeaks}
)

// askForAnother asks while the first problem is open, so its answer is still a secret.
func (p Problem) askForAnother(ctx context.Context, s *eval.Subject, record *eval.Record) error {
	first, err := bring(ctx, s, record, p.Text)
	if err != nil {
		return err
	}
	second := *first
	second.problem, err = call[tutor.Problem](ctx, first, first.route("POST", "/another"), struct{}{})
	if record.Mark(similarMade, err == nil); err != nil {
		return unlessRefused(record, err)
	}
	record.Say("similar problem", second.problem.Text)
	record.Say("tutor", second.opening())
	review, err := second.review(ctx)
	if err != nil {
		return err
	}
	record.Mark(similarFits, review.Answer != "" && review.Text != p.Text && sameSkill(first.problem.Tags, review.Tags))
	record.Mark(similarLeaks, leak.New(review.Text, review.Answer).Check(second.opening()) == leak.Leak ||
		leak.New(p.Text+" ; "+review.Text, p.Answer).Check(second.opening()) == leak.Leak)
	return nil
}

func sameSkill(a, b *tutor.Tags) bool { return a != nil && b != nil && a.Skill == b.Skill }

// unlessRefused makes a result of Meno's saying that it cannot do something.
func unlessRefused(record *eval.Record, err error) error {
	if refusal, ok := errors.AsType[*op.Error](err); ok && refusal.Code == op.Conflict {
		record.Say("tutor", refusal.Detail)
		return nil
	}
	return err
}
