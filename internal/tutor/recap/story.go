package recap

import (
	"math/rand/v2"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/practice"
	"meno/internal/maths/solve"
	"meno/internal/maths/solve/step"
	"meno/internal/quiz"
	"meno/internal/tutor/key"
)

// story is a problem that is worked by a key.
type story struct {
	text string
	key  *key.Key
	// own is set for the learner's problem, and not for a retelling of it.
	own bool
}

// OfKey writes the check on a problem that followed a key. Where the key has
// too few calculations, as in an argument, there are too few questions.
func OfKey(text string, k *key.Key, limits expr.Limits, random *rand.Rand) Recap {
	var recap Recap
	if k.Argument {
		return recap
	}
	w, s := writer{limits: limits, random: random}, story{text, k, true}
	retellings := s.retellings(limits, random)
	if len(retellings) > 0 {
		recap.Transfer, recap.TransferKey = retellings[0].text, retellings[0].key
	}
	if len(retellings) > 1 {
		s = retellings[1]
	}
	// The whole calculation comes first, because any other question shows a piece of it.
	w.ask(func() (quiz.Draft, bool) { return w.wholeCalculation(s) })
	if len(w.questions) == 0 {
		for i := range min(len(k.Steps), FewestQuestions) {
			w.ask(func() (quiz.Draft, bool) { return w.stepsCalculation(s, i) })
		}
	} else {
		w.ask(func() (quiz.Draft, bool) { return w.whatItTells(s) })
	}
	if work := hardestWork(k, limits); work != nil {
		for _, draft := range Of(work, practice.Tag(work), limits, random).Questions {
			w.ask(func() (quiz.Draft, bool) { return draft, true })
		}
	}
	recap.Questions = w.questions
	return recap
}

func (s story) setting() string {
	if s.own {
		return "Think back to your problem.\n"
	}
	return "Here is your problem with a number changed. " + s.text + "\n"
}

// wholeCalculation asks for the story as one calculation.
func (w *writer) wholeCalculation(s story) (quiz.Draft, bool) {
	const largest = 15
	whole := s.whole(w.limits)
	if whole == nil || whole.Size() > largest {
		return quiz.Draft{}, false
	}
	return w.amongOperations(whole, quiz.Draft{
		Prompt: s.setting() + "Which calculation gives the answer?",
		Why:    "It follows the story step by step: " + step.Chain(whole, valueOf(whole)) + ".",
	})
}

// whole puts each step's calculation in place of its result in those after it. It is nil unless that gives the answer.
func (s story) whole(limits expr.Limits) *expr.Node {
	given := key.Given(s.text, limits)
	var results, calculations []*expr.Node
	for _, each := range s.key.Steps {
		calculation, err := expr.Parse(each.Expression, limits)
		if err != nil || calculation.HasKind(expr.Var) || calculation.Size() > largestOption {
			return nil
		}
		calculation = calculation.Rewrite(func(n *expr.Node) *expr.Node {
			for i, result := range slices.Backward(results) {
				if n.IsNumeral() && algebra.Same(n, result) == algebra.Yes && !key.Among(given, n) {
					return calculations[i]
				}
			}
			return nil
		})
		if calculation.Size() > largestOption {
			return nil
		}
		results, calculations = append(results, valueOf(calculation)), append(calculations, calculation)
	}
	if whole := calculations[len(calculations)-1]; key.Matches(key.Value(s.key.Answer, limits), whole) {
		return whole
	}
	return nil
}

// stepsCalculation asks how one step is set up.
func (w *writer) stepsCalculation(s story, i int) (quiz.Draft, bool) {
	asked := s.key.Steps[i]
	calculation, err := expr.Parse(asked.Expression, w.limits)
	result := key.Value(asked.Result, w.limits)
	if err != nil || result == nil || asked.Question == "" && len(s.key.Steps) > 1 {
		return quiz.Draft{}, false
	}
	question := "One step asked: “" + asked.Question + "”\nWhich calculation finds that?"
	switch {
	case calculation.Kind == expr.Relation:
		question = "Which equation fits the story?"
	case asked.Question == "":
		question = "Which calculation gives the answer?"
	}
	return w.amongOperations(calculation, quiz.Draft{
		Prompt: s.setting() + question, Why: written(calculation) + " follows the story, and gives " + written(result) + ".",
	})
}

// whatItTells asks what a calculation means. Its distractors are the questions of steps that have other results.
func (w *writer) whatItTells(s story) (quiz.Draft, bool) {
	steps := slices.DeleteFunc(slices.Clone(s.key.Steps), func(each key.Step) bool { return each.Question == "" })
	if len(steps) < 2 {
		return quiz.Draft{}, false
	}
	asked := steps[w.random.IntN(len(steps))]
	calculation, err := expr.Parse(asked.Expression, w.limits)
	result := key.Value(asked.Result, w.limits)
	if err != nil || result == nil {
		return quiz.Draft{}, false
	}
	draft := quiz.Draft{
		Prompt: s.setting() + "Which question does " + written(calculation) + " answer?", Right: asked.Question,
		Why: "That step is " + written(calculation) + ", which gives " + written(result) + ".",
	}
	for _, other := range steps {
		if !other.Gives(result, w.limits) {
			draft.Wrong = append(draft.Wrong, quiz.Distractor{Text: other.Question})
		}
	}
	ok := w.isFair(&draft)
	return draft, ok
}

// hardestWork is the key's calculation that takes the engine most steps, or nil.
func hardestWork(k *key.Key, limits expr.Limits) *solve.Problem {
	var hardest *solve.Problem
	for _, each := range k.Steps {
		if work := key.Work(each.Expression, limits); work != nil && (hardest == nil || len(work.Steps()) > len(hardest.Steps())) {
			hardest = work
		}
	}
	return hardest
}
