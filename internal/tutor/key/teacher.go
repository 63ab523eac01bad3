package key

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"meno/internal/maths/expr"
)

// FromTeacher reads a key as a teacher types it. Each line is a step: a calculation, with or
// without its result, and maybe a question before it. A line of words alone is a hint for the
// next step, or a step of its own where the answer is in words. The error is for the teacher.
func FromTeacher(problem, answer string, lines []string, limits expr.Limits) (*Key, error) {
	k := &Key{Basis: Teacher, Answer: strings.TrimSpace(answer), Argument: isArgued(problem, answer, limits)}
	lines = slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return strings.TrimSpace(line) == "" })
	switch {
	case k.Answer == "":
		return nil, errors.New("it has no answer")
	case len(lines) > mostSteps:
		return nil, fmt.Errorf("it can have up to %d steps", mostSteps)
	}
	var pending Step
	for i, line := range lines {
		step := readLine(line, k.Argument, limits)
		step.Question, step.Hint = cmp.Or(step.Question, pending.Question), cmp.Or(step.Hint, pending.Hint)
		if pending = step; step.Result == "" {
			continue
		}
		step, err := k.recompute(step, limits)
		if err != nil {
			return nil, fmt.Errorf("in step %d, %w", i+1, err)
		}
		// The lines that solve an equation all have its result.
		if n := len(k.Steps); k.Argument || n == 0 || !k.Steps[n-1].Gives(Value(step.Result, limits), limits) {
			k.Steps = append(k.Steps, step)
		}
		pending = Step{}
	}
	if len(k.Steps) == 0 || pending != (Step{}) {
		pending.Result = k.Answer
		last, _ := k.recompute(pending, limits) // it has a result and no calculation, so it cannot fail
		k.Steps = append(k.Steps, last)
	}
	if k.Argument {
		return k, nil
	}
	return k, k.endsInTheAnswer(limits)
}

func readLine(line string, argument bool, limits expr.Limits) Step {
	asked := strings.LastIndex(line, "?") + 1
	s, rest := Step{Question: strings.TrimSpace(line[:asked])}, WithoutUnits(strings.TrimSpace(line[asked:]))
	if argument {
		s.Result = rest
		return s
	}
	for _, span := range slices.Backward(expr.Scan(rest, limits).Spans) {
		if span.Err != nil || span.Worded {
			continue
		}
		start := calculationIn(span.Node.String(), limits)
		if start == nil {
			if span.Node.IsEquation() || s.Question != "" && Value(rest, limits) != nil {
				s.Result = span.Node.String()
				return s
			}
			continue
		}
		s.Expression = start.String()
		if result := Value(span.Node.String(), limits); span.Node.IsEquation() && !start.IsEquation() && unnamed(result).IsNumeral() {
			s.Result = result.String()
		} else if work := Work(s.Expression, limits); work != nil {
			s.Result = work.Answer().String()
		}
		return s
	}
	s.Hint = rest
	return s
}
