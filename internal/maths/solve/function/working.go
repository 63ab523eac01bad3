package function

import (
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/analysis"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/simplify"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	combine        = wording.Rule("combine-functions")
	compose        = wording.Rule("compose-functions")
	putInput       = wording.Rule("put-input-in")
	choosePiece    = wording.Rule("choose-piece")
	readValue      = wording.Rule("read-function-value")
	simplifyOutput = wording.Rule("simplify-output")

	splitOverSum      = wording.Rule("function-split-over-a-sum")
	addedAfterwards   = wording.Rule("input-added-afterwards")
	timesInput        = wording.Rule("function-times-input")
	inputNotBracketed = wording.Rule("input-not-bracketed")
	wrongPiece        = wording.Rule("wrong-piece")
	wrongOrder        = wording.Rule("composed-in-wrong-order")
	composedAsProduct = wording.Rule("composed-as-a-product")
	firstTermTaken    = wording.Rule("first-term-subtracted")
)

// Stage works out an expression that may use the problem's functions, with the letters' values put in.
func (s *Setting) Stage(start *expr.Node, given map[string]*expr.Node) task.Stage {
	filling := simplify.Stage(start, given, s.Assume)
	next := func(line *expr.Node) (step.Step, bool) {
		spread := s.Spread(line)
		if spread.String() != line.String() {
			return s.spreading(line, spread), true
		}
		line = spread // P(2) may have been read as a product
		if !expr.Equal(line.Substitute(given), line) {
			return filling.Next(line)
		}
		if use := Innermost(line, func(m *expr.Node) bool { return m.Kind == expr.Apply }); use != nil {
			return s.using(line, use)
		}
		return s.simplifying(line)
	}
	stage := task.Stage{
		Start: start, Given: given, Assume: s.Assume, Meaning: s.Meaning, Next: next,
		Finished: func(line *expr.Node) bool {
			_, more := next(line)
			return !more && !s.Spread(line).HasKind(expr.Apply)
		},
	}
	if algebra.IsReal(stage.Plain(start)) == algebra.No && !start.HasKind(expr.Limit) {
		if end := stage.End(); end != nil && end.Kind == expr.Words {
			stage.Same = func(claim *expr.Node) algebra.Truth { return isValueless(stage.Plain(claim)) }
		}
	}
	return stage
}

// isValueless judges a line of working whose answer is that there is no real value.
func isValueless(claim *expr.Node) algebra.Truth {
	if expr.Equal(claim, expr.Undefined) || expr.Equal(claim, expr.NotReal) || claim.Kind != expr.Words && algebra.IsReal(claim) == algebra.No {
		return algebra.Yes
	}
	return algebra.No
}

// simplifying is the next step in simplifying, taken in one go where no smaller one is known.
func (s *Setting) simplifying(n *expr.Node) (step.Step, bool) {
	if n.Kind == expr.Words || simplify.Finished(n, s.Assume) {
		return step.Step{}, false
	}
	if next, ok := simplify.Next(n, s.Assume); ok {
		return next, true
	}
	simplest := normal.Simplify(n, s.Assume)
	if !n.HasKind(expr.Var) && algebra.IsReal(n) == algebra.No && !n.Has(func(m *expr.Node) bool { return expr.Equal(m, expr.I) }) {
		simplest = expr.Undefined
	}
	return step.Change(simplifyOutput, n, simplest), !expr.Equal(simplest, n) && (simplest.Size() < n.Size() || !n.HasKind(expr.Var))
}

func (s *Setting) spreading(line, spread *expr.Node) step.Step {
	rule := combine
	if line.Has(func(m *expr.Node) bool { return m.Kind == expr.Apply && strings.Contains(m.Name, "∘") }) {
		rule = compose
	}
	next := step.Change(rule, line, spread)
	next.Slips = func() []step.Slip { return s.wholeSlips(spread) }
	return next
}

// using is the step for one f(…) in a line: its input is worked out, and then put in.
func (s *Setting) using(line, use *expr.Node) (step.Step, bool) {
	input, output := use.Args[0], s.Output(use)
	if next, ok := s.simplifying(input); ok && !input.HasKind(expr.Var) && next.Result.Kind != expr.Words {
		return next.Inside(line, input), true
	}
	const longestNumber = 200 // past this, nobody could copy the line
	if output == nil || algebra.Fits(output, longestNumber) != nil && algebra.IsReal(output) != algebra.No {
		return step.Step{}, false
	}
	next := step.Change(readValue, use, output).Inside(line, use)
	if d := s.piece(use); d != nil && s.known(use) == nil {
		next.Rule, next.B, next.C = putInput, expr.Letter(d.Letter), d.Equation()
		if d.Where != nil && len(s.Functions) > 1 && s.Functions[0].Name == s.Functions[1].Name {
			next.Rule = choosePiece
		}
		next.Slips = func() []step.Slip { return append(s.wholeSlips(line), s.inputSlips(d, input)...) }
	}
	return next, true
}

func (s *Setting) inputSlips(d *Definition, input *expr.Node) []step.Slip {
	var slips []step.Slip
	for _, other := range s.Functions {
		if other != d && other.Name == d.Name {
			slips = append(slips, step.Slipped(wrongPiece, other.At(input)))
		}
	}
	if input.IsSum() {
		a, b := input.Args[0], input.Args[1]
		slips = append(slips, step.Slipped(splitOverSum, input.With(d.At(a), d.At(b))), step.Slipped(addedAfterwards, input.With(d.At(a), b)))
	}
	if size, negative := input.WithoutMinus(); negative {
		slips = append(slips, step.Slipped(inputNotBracketed, analysis.At(d.Body.Rewrite(func(m *expr.Node) *expr.Node {
			if m.Kind == expr.Pow && m.Args[0].Kind == expr.Var && m.Args[0].Name == d.Letter {
				return expr.New(expr.Neg, m.With(size, m.Args[1]))
			}
			return nil
		}), d.Letter, input)))
	}
	return append(slips, step.Slipped(timesInput, expr.Beside(d.Body, input)), step.Slipped(timesInput, expr.Beside(d.At(input), input)))
}

// wholeSlips are the faulty readings of f(g(x)) and of f(x) - g(x).
func (s *Setting) wholeSlips(line *expr.Node) []step.Slip {
	whole := func(mistake *step.Rule, n *expr.Node) step.Slip {
		return step.Slip{Mistake: mistake, Result: s.Meaning(n), Whole: true}
	}
	switch {
	case line.Kind == expr.Apply && line.Args[0].Kind == expr.Apply:
		inner := line.Args[0]
		outer := apply(line.Name, inner.Args[0])
		return []step.Slip{whole(wrongOrder, apply(inner.Name, outer)), whole(composedAsProduct, expr.Beside(outer, inner))}
	case line.Kind == expr.Sub && line.Args[1].Kind == expr.Apply:
		terms := s.Meaning(line.Args[1]).Bare().Terms()
		terms[0].Minus = true
		return []step.Slip{whole(firstTermTaken, expr.New(expr.Add, line.Args[0], expr.Sum(terms)))}
	default:
		return nil
	}
}
