package guard

import (
	"math"
	"slices"

	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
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
		if part.IsSum() && part.Args[0].IsSum() && hasLetters(part.Args[0].Args[1]) { // neighbouring terms, as they are grouped
			before := part.Args[0].Args[1]
			if part.Args[0].Kind == expr.Sub {
				before = expr.Sum([]expr.Term{{Node: before, Minus: true}})
			}
			list = append(list, part.With(before, part.Args[1]))
		}
		if part.Kind == expr.Sub {
			list = append(list, expr.Negate(part.Args[1].Factors()[0]), expr.Negate(part.Args[1]))
		}
	}
	return list
}

// known is what the learner already has, which a reply cannot give away.
type known struct {
	story
	lines        maths // the problem's maths and the learner's valid lines
	given        int   // how many of the lines are the problem's
	parts        maths // everything inside those
	route        maths // everything inside the engine's lines before its last
	claims       maths // what the learner has given as their answer
	said         int   // how many of the claims come from the conversation, and not from valid lines
	wordsClaimed bool  // they have given a key that is in prose
	// candidates are the values that their latest line lists, as "x = 2 or x = -1" does.
	candidates maths
}

func newKnown(l Lesson, problem reading, key *key, past *conversation, limits expr.Limits) known {
	engine := key.engine
	k := known{story: newStory(problem, engine == nil)}
	k.claims = k.claimsIn(past, len(key.answers))
	k.said, k.wordsClaimed = len(k.claims), len(key.words) > 0 && k.claimsWords(past.latest(), key.words)
	for _, word := range problem.prose {
		if numbers := implied[stem(word)]; k.isStory && len(numbers) > 0 && numbers[0] <= 4 { // twice, a pair, a quarter
			k.parts = append(k.parts, expr.Int(int64(numbers[0])))
		}
	}
	for _, m := range problem.mentions {
		k.addGiven(m.node)
	}
	if engine != nil {
		for _, n := range append(engine.Maths(), engine.Start) {
			k.addGiven(n)
		}
		if engine.Start.HasKind(expr.Degrees) { // an angle brings π with it
			k.parts = append(k.parts, expr.Pi)
		}
		if start := engine.Start; start.IsNumeral() && !maths(key.answers).has(start) { // a number to be rewritten
			k.lines = append(k.lines, start)
		}
	}
	k.given = len(k.lines)
	for _, line := range l.Lines {
		for _, m := range read(line, limits).mentions {
			k.addOwn(m.node)
		}
	}
	if engine != nil {
		k.follow(engine, l.Lines, limits)
	}
	return k
}

// addGiven takes a piece of the problem. A number alone is no line, for it may also be the answer.
func (k *known) addGiven(n *expr.Node) {
	for _, item := range n.Items() {
		if k.parts = k.parts.with(item); !item.IsNumeral() {
			k.lines = append(k.lines, item)
		}
	}
}

// addOwn takes a line of the learner's.
func (k *known) addOwn(n *expr.Node) {
	k.lines, k.parts = append(k.lines, n), k.parts.with(n)
	if result := resultOf(n); n.IsNumeral() || isolated(n) != nil && result.IsNumeral() {
		k.claims = append(k.claims, result)
	}
}

// follow notes the engine's route, and the numbers that its next step names,
// such as the 6 that clears the fractions in x/2 + x/3 = 5.
func (k *known) follow(engine *solve.Problem, lines []string, limits expr.Limits) {
	steps := engine.Steps()
	for _, s := range steps[1:] {
		for _, line := range solution.Cases(s.Before) {
			k.route = k.route.with(line)
		}
	}
	for _, s := range steps[:len(steps)-1] {
		if !k.route.has(s.After) { // it ends a stage
			k.route = k.route.with(s.After)
		}
	}
	isLatest := func(step.Step) bool { return len(lines) == 0 }
	if len(lines) > 0 {
		if latest := engine.Parse(lines[len(lines)-1]); latest != nil {
			k.parts = k.parts.with(latest)
			if name, values, ok := solution.Values(latest); ok && name != nil && engine.Task == task.Solve && !slices.ContainsFunc(values, hasLetters) {
				k.candidates = values
			}
			isLatest = func(s step.Step) bool { return expr.Equal(s.Before, latest) }
		}
	}
	if i := slices.IndexFunc(steps, isLatest); i >= 0 {
		for _, m := range read(steps[i].Action(), limits).mentions {
			k.parts = k.parts.with(m.node)
		}
	}
}

// hasSize reports whether the lesson has a number of that size, with either sign.
func (k *known) hasSize(size float64) bool {
	return slices.ContainsFunc(k.parts, func(n *expr.Node) bool { return n.IsNumeral() && math.Abs(value(n)) == size })
}

// isClaimed reports whether n only repeats the learner's own answer.
func (k *known) isClaimed(n *expr.Node) bool {
	return k.claims.has(n) || n.IsEquation() && len(n.Args) == 2 && isolated(n) != nil && k.claims.has(resultOf(n))
}
