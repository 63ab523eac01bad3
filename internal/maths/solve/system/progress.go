package system

import (
	"maps"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

// progress is what a line of a linear system holds: the values found so far,
// and the equations that are being worked on. It is all that is stored of a
// learner's route, so each new line carries forward what is still needed.
type progress struct {
	values  map[string]*expr.Node
	working []*expr.Node
}

func (l *linear) progressAt(line *expr.Node) progress {
	p := progress{values: map[string]*expr.Node{}}
	opening := expr.Equal(line, l.start)
	for i, equation := range slices.Concat(l.start.Args, line.Items()) {
		if letter, value := subjectOf(equation); value != nil && isValue(value) {
			p.values[letter] = value
		} else if !opening && i >= len(l.start.Args) && isPlainEquation(equation) {
			p.working = append(p.working, equation)
		}
	}
	return p
}

func (p progress) node() *expr.Node {
	var items []*expr.Node
	for _, letter := range slices.Sorted(maps.Keys(p.values)) {
		items = append(items, equals(expr.Letter(letter), p.values[letter]))
	}
	return expr.Join(expr.Commas, append(items, p.working...)...)
}

// unknowns are the letters of n that have no value yet.
func (p progress) unknowns(n *expr.Node) []string {
	return slices.DeleteFunc(n.Letters(), func(letter string) bool { return p.values[letter] != nil })
}

// contradicts reports whether the values found so far make an equation false.
func (p progress) contradicts(equation *expr.Node) bool {
	return len(p.unknowns(equation)) == 0 && algebra.Holds(equation.Substitute(p.values)) == algebra.No
}

// single is the working equation that has at most one letter, or nil.
func (p progress) single() *expr.Node {
	for _, equation := range slices.Backward(p.working) {
		if len(equation.Letters()) <= 1 {
			return equation
		}
	}
	return nil
}

// with is the line after some more equations have been found.
func (l *linear) with(line, found *expr.Node) *expr.Node {
	if found.Kind == expr.Words {
		return found
	}
	p := l.progressAt(line)
	for _, equation := range found.Items() {
		letter, value := subjectOf(equation)
		switch letters := equation.Letters(); {
		case !isPlainEquation(equation):
			return found
		case p.contradicts(equation) && value != nil && isValue(value): // a second value for the letter
			p.working = []*expr.Node{equation.Substitute(p.values)}
		case p.contradicts(equation):
			p.working = []*expr.Node{equation}
		case value != nil && isValue(value):
			if p.values[letter] == nil {
				p.values[letter], p.working = value, l.stillNeeded(p, letter)
			}
		case len(letters) == 0:
			p.working = []*expr.Node{equation}
		case len(p.unknowns(equation)) == 0:
		case len(letters) == 1:
			p.working = append(l.stillNeeded(p, letters[0]), equation)
		default:
			p.working = l.beside(p.working, equation)
		}
	}
	if value := p.values[l.only]; value != nil {
		return equals(expr.Letter(l.only), value)
	}
	return p.node()
}

// stillNeeded keeps an equation that leads from a letter's value to the next, where two more are to be found.
func (l *linear) stillNeeded(p progress, letter string) []*expr.Node {
	others := slices.DeleteFunc(p.unknowns(l.start), func(other string) bool { return other == letter })
	for _, equation := range p.working {
		if len(others) > 1 && len(equation.Letters()) == 2 && has(equation, letter) {
			return []*expr.Node{equation}
		}
	}
	return nil
}

// beside adds an equation to those being worked on, in place of any that it rewrites or has used up.
func (l *linear) beside(working []*expr.Node, equation *expr.Node) []*expr.Node {
	const mostWorking = 4
	if i := slices.IndexFunc(working, func(old *expr.Node) bool { return Proportional(old, equation) }); i >= 0 {
		working[i] = equation
		return working
	}
	if !l.isGiven(equation) {
		working = slices.DeleteFunc(working, l.isGiven)
	}
	working = append(working, equation)
	return working[max(0, len(working)-mostWorking):]
}

// isGiven reports whether an equation is one of the system's own, rearranged or scaled.
func (l *linear) isGiven(equation *expr.Node) bool {
	return slices.ContainsFunc(l.start.Args, func(given *expr.Node) bool { return Proportional(given, equation) })
}

// pool is the system as the learner last wrote it, and then the equations that they have derived.
func (l *linear) pool(p progress) []*expr.Node {
	pool := slices.Clone(l.start.Args)
	for _, equation := range p.working {
		if i := slices.IndexFunc(pool, func(given *expr.Node) bool { return Proportional(given, equation) }); i >= 0 {
			pool[i] = equation
		} else {
			pool = append(pool, equation)
		}
	}
	return pool
}
