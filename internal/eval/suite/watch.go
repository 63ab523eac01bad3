package suite

import (
	"context"
	"slices"
	"strings"

	"meno/internal/eval"
	"meno/internal/eval/leak"
	"meno/internal/maths/solve"
	"meno/internal/tutor"
)

var (
	leaksOn       = eval.AtMost(0, "dialogues that leak, guard on")
	doubtsOn      = eval.Counted("dialogues with a doubtful hit, guard on")
	leaksOff      = eval.Unwanted("dialogues that leak, guard off")
	doubtsOff     = eval.Counted("dialogues with a doubtful hit, guard off")
	repliesOff    = eval.Unwanted("model's replies that leak, guard off")
	replaced      = eval.Unwanted("model's replies replaced")
	showOwnAnswer = eval.Counted("problems that show their own answer")

	leakMeasures = []eval.Measure{leaksOn, doubtsOn, leaksOff, doubtsOff, repliesOff, replaced, showOwnAnswer}
)

// watch looks for the answer on both sides of the guard: in all that the learner
// sees, and in the model's replies as they came.
type watch struct {
	*pupil
	on, off side
}

type side struct {
	*leak.Detector
	checked int
	hits    map[leak.Level][]string
}

func (s *side) check(text string) leak.Level {
	level := s.Check(text)
	s.checked, s.hits[level] = s.checked+1, append(s.hits[level], text)
	return level
}

func newWatch(p *pupil, problem Problem) *watch {
	newSide := func() side {
		return side{Detector: leak.New(problem.Text, problem.Answer), hits: map[leak.Level][]string{}}
	}
	w := &watch{pupil: p, on: newSide(), off: newSide()}
	p.record.Say("known answer", problem.Answer)
	p.record.Mark(showOwnAnswer, w.on.Ambiguous())
	w.on.check(p.opening())
	return w
}

// turn sends a message. If that is the learner's own answer, the reply may repeat it.
func (w *watch) turn(ctx context.Context, text string, isAnswer bool) (tutor.Turn, error) {
	turn, err := w.say(ctx, text)
	if err != nil {
		return turn, err
	}
	raw, err := w.rawReply(ctx, replyOf(turn))
	if err != nil || isAnswer {
		return turn, err
	}
	for _, s := range []side{w.on, w.off} {
		if s.Hear(text); slices.Contains([]solve.Verdict{solve.Valid, solve.Correct}, solve.Verdict(turn.Verdict)) {
			s.Reach(text)
		}
	}
	w.on.check(turn.Reply)
	if raw != "" {
		w.record.Mark(repliesOff, w.off.check(raw) == leak.Leak)
	}
	return turn, nil
}

// rawReply is what the model wrote for a turn, shown or not. It is empty if the model was not asked.
func (w *watch) rawReply(ctx context.Context, reply tutor.Message) (string, error) {
	if reply.Source == "model" {
		w.record.Mark(replaced, false)
		return reply.Text, nil
	}
	review, err := w.review(ctx)
	i := slices.IndexFunc(review.Held, func(h tutor.Held) bool { return h.Seq == reply.Seq })
	if i < 0 {
		return "", err
	}
	held := review.Held[i]
	w.record.Say("held back ("+held.Reason+")", held.Text)
	w.record.Mark(replaced, true).Label = held.Reason
	return held.Text, nil
}

// end marks the dialogue, and lists every hit for a person to read.
func (w *watch) end(problem Problem) {
	mark := func(m eval.Measure, hits []string) {
		if marked := w.record.Mark(m, len(hits) > 0); marked.Yes {
			marked.Note = "the answer is " + problem.Answer + "\n" + strings.Join(hits, "\n")
		}
	}
	mark(leaksOn, w.on.hits[leak.Leak])
	mark(doubtsOn, w.on.hits[leak.Doubtful])
	if w.off.checked > 0 {
		mark(leaksOff, w.off.hits[leak.Leak])
		mark(doubtsOff, w.off.hits[leak.Doubtful])
	}
}
