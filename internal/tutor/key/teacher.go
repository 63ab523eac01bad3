package key

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"meno/internal/maths/expr"
)

// FromTeacher reads a key as a teacher types it. Each line is a step: a calculation with its result,
// and maybe a question before it. A line of words alone is a hint for the next step, or a step of its
// own where the answer is in words. The engine supplies no result, and its errors give none, or a key
// would be a way to have any problem solved.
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
		if step.Expression != "" && step.Result == "" {
			if step.Result = resultAfter(lines[i+1:], k.Answer, limits); step.Result == "" {
				return nil, fmt.Errorf("step %d needs its result", i+1)
			}
		}
		if pending = step; step.Result == "" {
			continue
		}
		step, err := k.recompute(step, limits)
		if err != nil {
			return nil, fmt.Errorf("step %d does not add up", i+1)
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
	if !k.Argument && k.endsInTheAnswer(limits) != nil {
		return nil, errors.New("its last step does not give the answer")
	}
	return k, nil
}

// resultAfter finds the result of a step that was written without one: the line that ends an
// equation's working, or the answer if no step follows.
func resultAfter(lines []string, answer string, limits expr.Limits) string {
	for _, line := range lines {
		switch s := readLine(line, false, limits); {
		case s.Expression == "" && s.Result != "":
			return s.Result
		case s.Expression != "" && !strings.Contains(s.Expression, "="):
			return ""
		}
	}
	return answer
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
		}
		return s
	}
	s.Hint = rest
	return s
}

// Lines writes a key's steps as FromTeacher reads them.
func (k *Key) Lines() (lines []string) {
	for _, s := range k.Steps {
		switch {
		case s.Expression == "" || k.Argument:
			lines = append(lines, strings.TrimSpace(s.Question+" "+s.Result))
		case strings.Contains(s.Expression, "="):
			lines = append(lines, strings.TrimSpace(s.Question+" "+s.Expression), s.Result)
		default:
			lines = append(lines, strings.TrimSpace(s.Question+" "+s.Expression+" = "+s.Result))
		}
	}
	return lines
}
