package practice

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

// template is a problem with «gaps», then " ;; " and the clauses that fill them.
type template string

func (t template) draw(random *rand.Rand) (string, error) {
	const tries = 500
	text, clauses, _ := strings.Cut(string(t), " ;; ")
	for range tries {
		v, err := drawValues(clauses, random)
		if err != nil {
			return "", fmt.Errorf("drawing %s: %w", t, err)
		}
		if v != nil {
			return v.fill(text)
		}
	}
	return "", fmt.Errorf("no numbers meet the conditions of %s", t)
}

// values holds what was drawn for each letter: a number, or a word such as "sin".
type values map[string]string

// drawValues gives nil when a condition fails.
func drawValues(clauses string, random *rand.Rand) (values, error) {
	v := values{}
	for clause := range strings.SplitSeq(clauses, ";") {
		letters, from, draws := strings.Cut(clause, ":")
		switch {
		case strings.TrimSpace(clause) == "":
		case draws:
			if err := v.draw(strings.Fields(letters), strings.TrimSpace(from), random); err != nil {
				return nil, err
			}
		default:
			condition, err := v.maths(clause)
			if err != nil || algebra.Holds(condition) != algebra.Yes {
				return nil, err
			}
		}
	}
	return v, nil
}

func (v values) draw(letters []string, from string, random *rand.Rand) error {
	var drawn []string
	if low, high, isRange := strings.Cut(from, ".."); isRange {
		first, _ := strconv.Atoi(low) // a bad range draws too few
		last, _ := strconv.Atoi(high)
		for tries := 0; len(drawn) < len(letters) && last > first && tries < 1000; tries++ {
			if n := strconv.Itoa(first + random.IntN(last-first+1)); n != "0" && !slices.Contains(drawn, n) {
				drawn = append(drawn, n)
			}
		}
	} else {
		choices := strings.Split(from, "|")
		drawn = strings.Fields(choices[random.IntN(len(choices))])
	}
	if len(drawn) != len(letters) {
		return fmt.Errorf("%q does not give a value to each of %v", from, letters)
	}
	for i, letter := range letters {
		v[letter] = drawn[i]
	}
	return nil
}

func (v values) maths(text string) (*expr.Node, error) {
	n, err := expr.Parse(strings.TrimSpace(text), expr.DefaultLimits)
	if err != nil {
		return nil, fmt.Errorf("reading %q: %w", text, err)
	}
	n, numbers := n.AsProducts(), map[string]*expr.Node{}
	for _, letter := range n.Letters() {
		if value, drawn := v[letter]; drawn {
			if numbers[letter], err = expr.Parse(value, expr.DefaultLimits); err != nil {
				return nil, fmt.Errorf("reading %q: %w", value, err)
			}
		}
	}
	return n.Substitute(numbers), nil
}

var signs = strings.NewReplacer("+ -", "- ", "- -", "+ ")

func (v values) fill(text string) (string, error) {
	before, rest, found := strings.Cut(text, "«")
	if !found {
		return signs.Replace(text), nil
	}
	gap, after, _ := strings.Cut(rest, "»")
	filled, drawn := v[gap]
	if !drawn {
		n, err := v.maths(gap)
		if err != nil {
			return "", err
		}
		p, err := algebra.Expand(n)
		if err != nil {
			return "", fmt.Errorf("working out «%s»: %w", gap, err)
		}
		filled = p.Node(step.WriterFor(n)).String()
	}
	return v.fill(before + filled + after)
}
