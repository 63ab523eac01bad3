package tutor

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"meno/internal/account"
	"meno/internal/maths/solve"
	"meno/internal/maths/solve/step"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/quiz"
	"meno/internal/tutor/key"
	"meno/internal/tutor/lesson"
	"meno/internal/tutor/recap"
)

// Similar is a problem like another, for a teacher to work through with its learner.
type Similar struct {
	Problem   quiz.Wording `json:"problem"`
	Answer    quiz.Wording `json:"answer" doc:"Empty for a story that has no key, retold with other numbers."`
	Generated bool         `json:"generated" doc:"A model wrote it, and the engine recomputed its answer."`
}

// SimilarCount is how many a teacher is offered.
const SimilarCount = 3

// Similar finds up to SimilarCount problems like one of a learner's: the engine's where it can make them, and
// otherwise a model's, at the teacher's cost. None shows the answer of a problem that is still open.
func (t *Tutor) Similar(ctx context.Context, teacher op.Caller, owner, id string) ([]Similar, error) {
	p, l, err := t.lesson(ctx, owner, id)
	if l == nil {
		return nil, err
	}
	var found []Similar
	offer := func(text string, k *key.Key, generated bool) {
		isKnown := text == p.text || slices.ContainsFunc(found, func(s Similar) bool { return s.Problem.Text == text })
		if text != "" && !isKnown && len(found) < SimilarCount && (p.state.Over() || !l.Guard().Check(text).Blocked) {
			found = append(found, Similar{quiz.Word(text, t.limits), quiz.Word(t.answerTo(text, k), t.limits), generated})
		}
	}
	const draws = 12
	random := seeded(rand.Uint32())
	for i := 0; i < draws && len(found) < SimilarCount; i++ {
		if p.key == nil {
			offer(l.Another(l.Tags(), random), nil, false)
		} else {
			retold := recap.OfKey(p.text, p.key, t.limits, random)
			offer(retold.Transfer, retold.TransferKey, false)
		}
	}
	if answer := answerOf(p, l); answer != "" && t.model.Connected() && !l.Unchecked() {
		written := make([]transfer, SimilarCount-len(found))
		var writers sync.WaitGroup
		for i := range written {
			writers.Go(func() { written[i], _ = t.writeSimilar(ctx, account.Spender(teacher), p, answer) }) // one that fails is not offered
		}
		writers.Wait()
		for _, w := range written {
			offer(w.text, w.key, true)
		}
	}
	if p.key == nil && l.Story != nil {
		for _, text := range recap.Scaled(p.text, t.limits) {
			offer(text, nil, false)
		}
	}
	return found, nil
}

// writeSimilar has a model write a problem with the same method and another answer.
func (t *Tutor) writeSimilar(ctx context.Context, by llm.Spender, p problem, answer string) (written transfer, err error) {
	written.model, err = askAbout(ctx, t, by, p, "transfer", "transfer_problem", func(problem recap.ModelTransfer) (err error) {
		written.text = lesson.Printable(problem.Problem)
		written.key, err = problem.Key(&key.Key{Answer: answer}, t.limits)
		return err
	})
	if err != nil {
		return transfer{}, err
	}
	return written, nil
}

func (t *Tutor) answerTo(text string, k *key.Key) string {
	if k != nil {
		return k.Answer
	}
	if worked, err := solve.Read(text, t.limits); err == nil {
		return step.Dollars(worked.Answer())
	}
	return ""
}
