package guard

import (
	"slices"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/maths/solve/step"
)

// maths is a list in which things are found by how they are written.
type maths []*expr.Node

func (list maths) has(n *expr.Node) bool {
	return slices.ContainsFunc(list, func(m *expr.Node) bool { return expr.Equal(m, n) })
}

// with adds n and everything inside it. What is taken away counts as negative too.
func (list maths) with(n *expr.Node) maths {
	for part := range n.All() {
		list = append(list, part)
		if part.Kind == expr.Sub {
			list = append(list, expr.Negate(part.Args[1].Factors()[0]), expr.Negate(part.Args[1]))
		}
	}
	return list
}

// known is what the learner already has, which a reply cannot give away.
type known struct {
	problem reading
	nouns   map[string]bool // the stems of the problem's words
	sought  map[string]bool // those of its last sentence, which asks the question
	lines   maths           // the problem's maths and the learner's valid lines
	parts   maths           // everything inside those
	route   maths           // everything inside the engine's lines before its last
	claims  maths           // what the learner has given as their answer
}

func newKnown(l Lesson, problem reading, engine *solve.Problem, limits expr.Limits) known {
	k := known{problem: problem, nouns: stems(problem.prose), claims: claimsIn(l.History, limits)}
	k.sought = stems(lastSentence(problem.prose))
	for _, m := range problem.mentions {
		if k.parts = k.parts.with(m.node); !m.node.IsNumeral() {
			k.addLine(m.node)
		}
	}
	var latest *expr.Node
	if engine != nil {
		latest = engine.Start
		k.addLine(latest)
	}
	for _, line := range l.Lines {
		for _, m := range read(line, limits).mentions {
			latest = m.node
			k.addLine(latest)
			if result := resultOf(latest); latest.IsNumeral() || isolated(latest) != nil && result.IsNumeral() {
				k.claims = append(k.claims, result)
			}
		}
	}
	if engine != nil {
		k.follow(engine, latest, limits)
	}
	return k
}

func stems(prose words) map[string]bool {
	found := map[string]bool{}
	for _, word := range onlyWords(prose) {
		found[stem(word)] = len(word) > 2 && !linking[word]
	}
	return found
}

func (k *known) addLine(n *expr.Node) {
	k.lines, k.parts = append(k.lines, n), k.parts.with(n)
}

// follow notes the engine's route, and the numbers that its next step names,
// such as the 6 that clears the fractions in x/2 + x/3 = 5.
func (k *known) follow(engine *solve.Problem, latest *expr.Node, limits expr.Limits) {
	steps := engine.Steps()
	for _, s := range steps[:len(steps)-1] {
		k.route = k.route.with(s.After)
	}
	if i := slices.IndexFunc(steps, func(s step.Step) bool { return expr.Equal(s.Before, latest) }); i >= 0 {
		for _, m := range read(steps[i].Action(), limits).mentions {
			k.parts = k.parts.with(m.node)
		}
	}
}

// isClaimed reports whether n only repeats the learner's own answer.
func (k *known) isClaimed(n *expr.Node) bool {
	return k.claims.has(n) || n.IsEquation() && len(n.Args) == 2 && isolated(n) != nil && k.claims.has(resultOf(n))
}

// echoes reports whether a number stands among the same words as it does in the
// problem, or counts the same thing where that is not the thing asked for.
func (k *known) echoes(m mention) bool {
	return slices.ContainsFunc(k.problem.mentions, func(p mention) bool {
		if !expr.Equal(p.node, m.node) {
			return false
		}
		if noun := stem(m.after.at(0)); k.nouns[noun] && !k.sought[noun] && noun == stem(p.after.at(0)) {
			return true
		}
		shared := 0
		for _, pair := range [][2]string{
			{p.before.last(0), m.before.last(0)}, {p.before.last(1), m.before.last(1)},
			{p.after.at(0), m.after.at(0)}, {p.after.at(1), m.after.at(1)}, {p.after.at(2), m.after.at(2)},
		} {
			if isWord(pair[0]) && stem(pair[0]) == stem(pair[1]) {
				shared++
			}
		}
		return shared >= 2
	})
}
