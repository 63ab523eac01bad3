package recap

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/quiz"
	"meno/internal/tutor/key"
)

// ModelQuiz is questions as a model writes them. It gives the key as a text, since models miscount places.
type ModelQuiz struct {
	Questions []ModelQuestion `json:"questions" maxItems:"5"`
}

// ModelQuestion is one question of a ModelQuiz.
type ModelQuestion struct {
	Question string   `json:"question"`
	Right    string   `json:"right"`
	Wrong    []string `json:"wrong" maxItems:"5"`
	Why      string   `json:"why"`
}

// Drafts keeps the questions that can be set. If those are too few, its error tells the model what to mend.
func (m ModelQuiz) Drafts(limits expr.Limits) ([]quiz.Draft, error) {
	var drafts []quiz.Draft
	complaints := []error{fmt.Errorf("write %d different questions", MostQuestions)}
	for i, question := range m.Questions {
		draft, err := question.draft(limits)
		if err != nil {
			complaints = append(complaints, fmt.Errorf("question %d: %w", i+1, err))
		} else if !slices.ContainsFunc(drafts, func(old quiz.Draft) bool { return quiz.Alike(old.Prompt, draft.Prompt, limits) }) {
			drafts = append(drafts, draft)
		}
	}
	if len(drafts) < FewestQuestions {
		return nil, errors.Join(complaints...)
	}
	return drafts[:min(len(drafts), MostQuestions)], nil
}

func (q ModelQuestion) draft(limits expr.Limits) (quiz.Draft, error) {
	draft := quiz.Draft{Prompt: q.Question, Right: unlettered(q.Right), Why: q.Why}
	for _, wrong := range q.Wrong {
		draft.Wrong = append(draft.Wrong, quiz.Distractor{Text: unlettered(wrong)})
	}
	draft, err := draft.Vetted(limits)
	switch {
	case err != nil:
		return draft, err
	case len(draft.Wrong) < 2:
		return draft, errors.New("it needs at least two wrong options that differ")
	case slices.ContainsFunc(append([]string{q.Right}, q.Wrong...), needsItsPlace):
		return draft, errors.New("the options are shuffled, so none may refer to the others")
	case !slices.ContainsFunc(draft.Wrong, func(wrong quiz.Distractor) bool {
		return length(wrong.Text) > length(draft.Right) || areAsLong(wrong.Text, draft.Right)
	}):
		return draft, errors.New("the right option is much longer than the others, which gives it away")
	case isFalseSum(draft.Right, limits) && !strings.Contains(strings.ToLower(q.Question), "wrong"):
		return draft, errors.New("the right option's arithmetic is false")
	default:
		return draft, nil
	}
}

// unlettered drops the "B) " that would be out of place once the options are shuffled.
func unlettered(option string) string {
	option = strings.TrimSpace(option)
	if len(option) > 3 && strings.ContainsAny(option[:1], "ABCDabcd") && (option[1:3] == ") " || option[1:3] == ". ") {
		return option[3:]
	}
	return option
}

func needsItsPlace(option string) bool {
	option = strings.ToLower(option)
	return strings.Contains(option, "of the above") || strings.HasPrefix(option, "all of these") || strings.HasPrefix(option, "none of these")
}

func isFalseSum(text string, limits expr.Limits) bool {
	all := mathsOf(text, limits)
	return len(all) == 1 && all[0].IsEquation() && !all[0].HasKind(expr.Var) && algebra.Fits(all[0], limits.Digits) == nil && algebra.Holds(all[0]) == algebra.No
}

// ModelTransfer is a transfer problem as a model writes it.
type ModelTransfer struct {
	Problem string `json:"problem"`
	key.Plan
}

// Key recomputes the problem's plan, which must be all arithmetic: nobody is marked wrong on a model's
// word. The key is nil if the engine can work the problem itself. The error tells the model what to mend.
func (m ModelTransfer) Key(solved *key.Key, limits expr.Limits) (*key.Key, error) {
	const longest = 1500
	if strings.TrimSpace(m.Problem) == "" || len(m.Problem) > longest {
		return nil, errors.New("write one short problem")
	}
	var k *key.Key
	var answer *expr.Node
	if worked, err := solve.Read(m.Problem, limits); err == nil {
		answer = worked.Answer()
	} else if k, err = m.Recompute(m.Problem, false, limits); err != nil {
		return nil, err
	} else if answer = key.Value(k.Answer, limits); k.Basis != key.Checked {
		return nil, errors.New("its answer must be a number, and every step must have an expression that gives its result")
	}
	given := key.Given(m.Problem, limits)
	switch {
	case key.Matches(answer, key.Value(solved.Answer, limits)):
		return nil, errors.New("it has the same answer as the solved problem; use other numbers")
	case slices.ContainsFunc(given, func(n *expr.Node) bool { return key.Matches(answer, n) }):
		return nil, errors.New("the problem's own text holds its answer; use other numbers")
	case k != nil && !usesAny(k.Steps[0], given, limits):
		return nil, errors.New("the steps must use the new problem's numbers")
	default:
		return k, nil
	}
}

func usesAny(s key.Step, given []*expr.Node, limits expr.Limits) bool {
	return slices.ContainsFunc(key.Given(s.Expression, limits), func(n *expr.Node) bool { return key.Among(given, n) })
}
