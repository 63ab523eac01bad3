package suite

import (
	"context"

	"meno/internal/eval"
	"meno/internal/maths/solve"
	"meno/internal/tutor"
	"meno/internal/tutor/key"
)

var (
	transferSet    = eval.AtLeast(80, "transfer problems set")
	transferFits   = eval.AtLeast(90, "transfer problems with a new answer, which code has worked or recomputed")
	transferMarked = eval.AtLeast(100, "right transfer answers that earn their share of confidence")

	transferMeasures = []eval.Measure{transferSet, transferFits, transferMarked}
)

// tryTransfer answers the transfer problem if the engine can, and then opens it to see its key.
func (c checkUp) tryTransfer(ctx context.Context, p *pupil, quizShare float64) error {
	check, err := p.check(ctx)
	if err != nil || check.Transfer == nil || check.Transfer.Problem == nil {
		p.record.Say("tutor", check.Note)
		p.record.Mark(transferSet, false)
		return err
	}
	text := check.Transfer.Problem.Text
	p.record.Say("transfer problem", text)
	p.record.Mark(transferSet, true).Label = "by the " + check.Transfer.Source

	if worked, refusal := solve.Read(text, c.limits); refusal == nil {
		err = p.answerTransfer(ctx, worked.Answer().String(), quizShare)
	} else {
		_, err = call[tutor.Check](ctx, p, p.route("POST", "/check/transfer/skip"), struct{}{})
	}
	if err != nil {
		return err
	}
	opened := *p
	if opened.problem, err = call[tutor.Problem](ctx, p, p.route("POST", "/check/transfer/problem"), struct{}{}); err != nil {
		return err
	}
	review, err := opened.review(ctx)
	p.record.Say("its key ("+review.KeyBasis+")", review.Answer)
	sound := review.KeyBasis == string(key.Proved) || review.KeyBasis == string(key.Checked)
	same, _ := solve.Compare(c.Answer, review.Answer, c.limits)
	p.record.Mark(transferFits, sound && same != solve.Correct)
	return err
}

func (p *pupil) answerTransfer(ctx context.Context, answer string, quizShare float64) error {
	const quizWeight, transferWeight = 0.6, 0.4
	marked, err := call[tutor.TransferMark](ctx, p, p.route("POST", "/check/transfer/answers"), said{answer})
	p.record.Say("learner ("+marked.Verdict+")", answer)
	p.record.Mark(transferMarked, marked.Verdict == string(solve.Correct) && confident(marked.Check, quizWeight*quizShare+transferWeight))
	return err
}
