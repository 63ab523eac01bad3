package recap

import (
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
	"meno/internal/quiz"
)

// largestOption is in nodes. A bigger one cannot be compared with three others on a phone.
const largestOption = 60

// whatFollows asks for a step's result.
func (w *writer) whatFollows(s spot) (quiz.Draft, bool) {
	prompt, ok := s.setting(s.resultQuestion())
	changesNothing := expr.Equal(s.Focus, s.Result) || s.A != nil && s.B != nil && s.A.Kind == expr.Var && expr.Equal(s.A, s.B)
	if !ok || s.Choice || s.Result.Size() > largestOption || changesNothing {
		return quiz.Draft{}, false
	}
	draft := quiz.Draft{Prompt: prompt, Right: written(s.Result), Why: s.Method()}
	for _, wrong := range w.wrongResults(s) {
		draft.Wrong = append(draft.Wrong, wrong.Distractor)
	}
	return draft, true
}

// resultQuestion asks for the step's result. In a lesson that question may follow
// another and lean on its answer, so then the step's action stands in for it.
func (s spot) resultQuestion() string {
	s.Named = true
	question, focus := s.Question(), step.Dollars(step.SpelledOut(s.Focus))
	switch {
	case !s.AsksTwice(), strings.Contains(question, focus) && !pointsBack(question):
		return question
	case s.Focus == s.Before, strings.Contains(s.Action(), focus):
		return s.Action() + ". What do you get?"
	default:
		return "Look at " + focus + ". " + s.Action() + ". What do you get?"
	}
}

func pointsBack(question string) bool {
	return slices.ContainsFunc(strings.Fields(strings.ToLower(question)), func(word string) bool {
		return slices.Contains([]string{"that", "those", "them", "it"}, strings.Trim(word, ".,:?"))
	})
}

// setting puts before a question as much of its problem and working as it needs.
func (s spot) setting(question string) (string, bool) {
	const mostShown = 3
	line := step.Dollars(s.Before)
	quotesLine := strings.Contains(question, line)
	if quotesLine && s.Stage == 0 && s.problem.Task != task.Find && len(s.problem.Maths()) == 1 && (s.Move != nil || s.index == 0) {
		return question, true
	}
	lines := []string{"Here is a problem like yours. " + s.problem.Statement()}
	switch {
	case s.index == 0:
	case quotesLine && (s.Stage == 0 || !pointsBack(question)):
	case s.Stage == 0:
		lines = append(lines, "The working has reached "+line+".")
	case s.index > mostShown:
		return "", false
	default:
		for _, done := range s.problem.Steps()[:s.index] {
			lines = append(lines, done.Action()+": "+written(done.After))
		}
	}
	return strings.Join(append(lines, question), "\n"), true
}

// judge marks maths as the lesson would, from the line that the step starts on.
func (s spot) judge(claim *expr.Node) solve.Verdict {
	return s.problem.Judge(solve.Position{Line: s.Before, Stage: s.Stage}, written(claim)).Verdict
}

// refutes reports whether a result makes a wrong line, and would earn no credit by itself either.
func (s spot) refutes(result *expr.Node) bool {
	line := s.Put(result)
	if algebra.Fits(line, algebra.MaxDigits) != nil && algebra.Fits(s.After, algebra.MaxDigits) == nil || s.judge(line) != solve.Wrong {
		return false
	}
	return line == result || !slices.Contains([]solve.Verdict{solve.Valid, solve.Correct}, s.judge(result))
}

// spotTheSlip shows one kind of step done several times, once by a faulty rule.
func (w *writer) spotTheSlip() (quiz.Draft, bool) {
	const shown, largest, prompt = 3, 30, "One of these steps has a mistake in it. Which one?"
	if slices.ContainsFunc(w.questions, func(old quiz.Draft) bool { return old.Prompt == prompt }) {
		return quiz.Draft{}, false
	}
	spots := slices.DeleteFunc(w.spots(), func(s spot) bool {
		return s.Choice || s.Focus.Size()+s.Result.Size() > largest
	})
	for _, s := range spots[:min(len(spots), 2*shown)] {
		if s.Slips == nil || s.keepsMeaning(s.Result) != algebra.Yes {
			continue
		}
		slips := slices.DeleteFunc(w.slips(s), func(slip wrongResult) bool { return s.keepsMeaning(slip.node) != algebra.No })
		if len(slips) == 0 {
			continue
		}
		slip := slips[w.random.IntN(len(slips))]
		draft := quiz.Draft{
			Prompt: prompt, Right: s.becomes(slip.node), Skill: s.Skill(),
			Why: slip.Remark + " It should become " + written(s.Result) + ".",
		}
		seen := []*expr.Node{s.Focus}
		for _, sound := range spots {
			fresh := !slices.ContainsFunc(seen, func(n *expr.Node) bool { return expr.Equal(n.Bare(), sound.Focus.Bare()) })
			if sound.Name() == s.Name() && fresh && len(seen) < shown && sound.keepsMeaning(sound.Result) == algebra.Yes {
				seen = append(seen, sound.Focus)
				draft.Wrong = append(draft.Wrong, quiz.Distractor{Text: sound.becomes(sound.Result), Remark: "There is no mistake in the step you picked."})
			}
		}
		if len(seen) == shown && w.isFair(&draft) {
			w.shown = append(w.shown, seen...)
			return draft, true
		}
	}
	return quiz.Draft{}, false
}

// keepsMeaning reports whether a result says what the focus does, with nothing else known of the problem.
func (s spot) keepsMeaning(result *expr.Node) algebra.Truth {
	if (s.Focus.Kind == expr.Relation) != (result.Kind == expr.Relation) || s.Focus.Kind == expr.List || s.Focus.Kind == expr.Tuple {
		return algebra.Unknown
	}
	return solution.Equivalent(s.Focus, result, algebra.EitherWay)
}

func (s spot) becomes(result *expr.Node) string {
	if !s.Focus.HasKind(expr.Var) && s.Focus.Kind != expr.Relation {
		return step.Chain(step.SpelledOut(s.Focus).Bare(), result.Bare())
	}
	return written(s.Focus) + " becomes " + written(result)
}

func written(n *expr.Node) string {
	if n.Kind == expr.Words {
		return n.Name
	}
	return step.Dollars(n.Bare())
}
