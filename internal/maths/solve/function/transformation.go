package function

import (
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/analysis"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	moveGraph       = wording.Rule("move-graph")
	movedBackwards  = wording.Rule("moved-the-wrong-way")
	wrongCoordinate = wording.Rule("moved-the-wrong-coordinate")
)

// clause is a run of words between commas or joining words, with the numbers in it.
type clause struct {
	words   []string
	numbers []*expr.Node
}

func (c clause) says(stems ...string) bool {
	return slices.ContainsFunc(c.words, func(word string) bool {
		return slices.ContainsFunc(stems, func(stem string) bool { return word == stem || len(stem) > 2 && strings.HasPrefix(word, stem) })
	})
}

func clauses(reading expr.Reading) []clause {
	all := []clause{{}}
	prose := func(words []string) {
		for _, word := range words {
			if slices.Contains([]string{",", ".", ";", "?", "and", "then"}, word) {
				all = append(all, clause{})
			}
			all[len(all)-1].words = append(all[len(all)-1].words, strings.Split(word, "-")...)
		}
	}
	for _, span := range reading.Spans {
		prose(span.Before)
		switch last := &all[len(all)-1]; {
		case span.Node == nil:
		case span.Node.Kind == expr.Var:
			last.words = append(last.words, span.Node.Name)
		case !span.Node.HasKind(expr.Var):
			last.numbers = append(last.numbers, span.Node)
		}
	}
	prose(reading.After)
	return all
}

// change is one thing done to a graph: a formula for what happens to its input or its output, u, given the amount v.
type change struct {
	words            string
	formula, reverse string
	input            bool
	amount           *expr.Node
}

// changeIn reads a clause. One that speaks of no change gives no words, and one that is unclear fails.
func changeIn(c clause) (change, bool) {
	if c.says("axis") && len(c.numbers) == 0 && c.says("x") != c.says("y") {
		axis := map[bool]string{false: "x", true: "y"}[c.says("y")]
		return change{"reflected in the $" + axis + "$-axis", "-u", "u", axis == "y", expr.Int(1)}, true
	}
	if len(c.numbers) != 1 {
		return change{}, len(c.numbers) == 0 && !c.says("reflect", "stretch", "compress", "rotat", "axis", "left", "right", "up", "down")
	}
	amount := c.numbers[0]
	by := " by " + step.Dollars(amount)
	switch {
	case c.says("up", "upward"):
		return change{"shifted up" + by, "u + v", "u - v", false, amount}, true
	case c.says("down"):
		return change{"shifted down" + by, "u - v", "u + v", false, amount}, true
	case c.says("left"):
		return change{"shifted left" + by, "u + v", "u - v", true, amount}, true
	case c.says("right"):
		return change{"shifted right" + by, "u - v", "u + v", true, amount}, true
	case !c.says("stretch", "compress") || c.says("vertical") == c.says("horizontal"):
		return change{}, false
	}
	// Books say both "compressed by 3" and "compressed by 1/3" for the same thing.
	large, _ := algebra.Sign(analysis.Formula("u - 1", amount))
	words := map[bool]string{true: "stretched", false: "compressed"}[c.says("stretch")] + map[bool]string{true: " horizontally", false: " vertically"}[c.says("horizontal")]
	if (c.says("compress") && large > 0) != c.says("horizontal") {
		return change{words + by, "u/v", "v u", c.says("horizontal"), amount}, true
	}
	return change{words + by, "v u", "u/v", c.says("horizontal"), amount}, true
}

func (c change) on(body *expr.Node, letter, formula string, input bool) *expr.Node {
	if input {
		return analysis.At(body, letter, normal.Tidy(analysis.Formula(formula, expr.Letter(letter), c.amount)))
	}
	return normal.Tidy(analysis.Formula(formula, body, c.amount))
}

// transformation writes the formula of a graph that is shifted, reflected or stretched.
func transformation(s *Setting) *task.Task {
	if len(s.Functions) != 1 || len(s.Values)+len(s.Facts)+len(s.Pairs) > 0 || !s.Says("find", "write") || !s.AsksOnly("graph", "translate", "transformation") {
		return nil
	}
	d, t := s.Functions[0], Finding("transforming-graphs")
	body := d.Body
	for _, c := range clauses(s.Reading) {
		change, ok := changeIn(c)
		if !ok {
			return nil
		}
		if change.words == "" {
			continue
		}
		before := body
		body = change.on(before, d.Letter, change.formula, change.input)
		moving := step.Change(moveGraph, before, body)
		moving.Words = map[string]string{"change": change.words}
		moving.Slips = func() []step.Slip {
			return []step.Slip{
				step.Slipped(movedBackwards, change.on(before, d.Letter, change.reverse, change.input)),
				step.Slipped(wrongCoordinate, change.on(before, d.Letter, change.formula, !change.input)),
			}
		}
		t.Stages = append(t.Stages, task.AskValue(moving))
	}
	if len(t.Stages) == 0 || slices.ContainsFunc(s.Rest, func(n *expr.Node) bool { return n.Kind == expr.Apply && n.Args[0].Kind != expr.Var }) {
		return nil
	}
	return t
}
