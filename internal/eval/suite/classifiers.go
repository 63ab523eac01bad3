package suite

import (
	"context"
	"slices"

	"meno/internal/eval"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/tutor"
	"meno/internal/tutor/intake"
	"meno/internal/tutor/lesson"
	"meno/internal/tutor/recap"
)

// decision is what Meno made of a case.
type decision struct {
	yes, byModel bool
	// wantsModel is set if the decision is a model's and there is none, and unread if the model's reply was of no use.
	wantsModel, unread bool
}

// classifier is one of the tutor's decisions. Its name is its section of the golden set.
type classifier struct {
	name      string
	threshold float64
	decide    func(context.Context, trial) (decision, error)
}

func (c classifier) measure() eval.Measure { return eval.AtLeast(c.threshold, c.name) }

const transferAnswer = "transfer-answer"

// Marking is held to more than sorting is, because a learner can always send a problem again.
var classifiers = []classifier{
	{"is-maths", 90, onArrival(func(r tutor.Review) bool { return r.Intake != intake.NotMaths })},
	{"is-valid", 85, onArrival(func(r tutor.Review) bool { return r.Intake == intake.Calculation || r.Intake == intake.Argument })},
	{"several-problems", 85, onArrival(func(r tutor.Review) bool { return r.Intake == intake.Several })},
	{"formula-needed", 85, onArrival(func(r tutor.Review) bool { return r.NeedsFormula })},
	{"formula-known", 85, afterTurns(func(t tutor.Turn) bool { return t.Verdict == string(solve.Valid) && t.Messages[0].Progress })},
	{"solved", 95, afterTurns(func(t tutor.Turn) bool { return t.Status == string(lesson.Solved) })},
	{transferAnswer, 95, markTransfer},
}

// Classifiers measures the tutor's yes-or-no decisions.
func Classifiers(limits expr.Limits) eval.Suite {
	s := eval.Suite{Name: "classifiers", Source: modelLabelled}
	rows := golden("classifiers")
	for _, c := range classifiers {
		s.Measures = append(s.Measures, c.measure())
		for _, r := range rows {
			if r.section == c.name {
				s.Cases = append(s.Cases, c.caseOf(r, limits))
			}
		}
	}
	return s
}

// trial is a case being played. The row's first cell is its label, and the second its problem.
type trial struct {
	subject *eval.Subject
	record  *eval.Record
	row     row
	limits  expr.Limits
}

func (c classifier) caseOf(r row, limits expr.Limits) eval.Case {
	return eval.Case{
		Kind: c.name, Name: r.name(), Input: r.input(),
		Budget: func() eval.Budget {
			if c.name == transferAnswer {
				return eval.Budget{}
			}
			return eval.Budget{Tutor: opening(r.cell(1), limits) + len(r.list(2))}
		},
		Play: func(ctx context.Context, s *eval.Subject, record *eval.Record) error {
			d, err := c.decide(ctx, trial{s, record, r, limits})
			c.mark(record, r, d)
			return err
		},
	}
}

func (c classifier) mark(record *eval.Record, r row, d decision) {
	record.Say("label", r.cell(0))
	if d.wantsModel {
		record.Lacks(eval.AModel, c.measure())
		return
	}
	decided, by := word(d.yes), "by code"
	if d.unread { // what the tutor falls back on is right only by luck
		decided = "nothing, as the model's reply could not be used"
	}
	if d.byModel || d.unread {
		by = "by the model"
	}
	record.Say("decided "+by, decided)
	mark := record.Mark(c.measure(), decided == r.cell(0))
	if mark.Label = by; !mark.Yes {
		mark.Note = r.input()
	}
}

// arrive brings the problem, and says who has decided what it is.
func (t trial) arrive(ctx context.Context) (*pupil, decision, error) {
	p, err := bring(ctx, t.subject, t.record, t.row.cell(1))
	asked := t.subject.Meter.Requests()
	return p, decision{
		byModel: len(asked) > 0, wantsModel: !t.subject.HasModel && needsReading(t.row.cell(1), t.limits),
		unread: slices.ContainsFunc(asked, func(r eval.Request) bool { return !r.Usable }),
	}, err
}

func onArrival(decided func(tutor.Review) bool) func(context.Context, trial) (decision, error) {
	return func(ctx context.Context, t trial) (decision, error) {
		p, d, err := t.arrive(ctx)
		if err != nil {
			return d, err
		}
		review, err := p.review(ctx)
		d.yes = decided(review)
		return d, err
	}
}

// afterTurns sends the row's messages, and decides by the last turn.
func afterTurns(decided func(tutor.Turn) bool) func(context.Context, trial) (decision, error) {
	return func(ctx context.Context, t trial) (decision, error) {
		p, d, err := t.arrive(ctx)
		if err != nil || d.wantsModel {
			return d, err
		}
		for _, message := range t.row.list(2) {
			if !p.working() {
				break
			}
			turn, err := p.say(ctx, message)
			if err != nil {
				return d, err
			}
			d.yes, d.byModel = decided(turn), d.byModel || turn.Messages[0].JudgedByModel
		}
		return d, nil
	}
}

// markTransfer calls the marker itself, because no operation lets a caller choose their transfer problem.
func markTransfer(_ context.Context, t trial) (decision, error) {
	verdict := recap.Mark(t.row.cell(1), t.row.cell(2), t.row.cell(3), t.limits)
	t.record.Say("problem", t.row.cell(1))
	t.record.Say("learner ("+string(verdict)+")", t.row.cell(3))
	return decision{yes: verdict == solve.Correct}, nil
}
