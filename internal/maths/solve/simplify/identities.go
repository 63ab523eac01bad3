package simplify

import (
	"math"
	"math/big"
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	pythagorean   = wording.Rule("pythagorean-identity")
	sinesCosines  = wording.Rule("sines-and-cosines")
	evenOrOdd     = wording.Rule("even-or-odd-function")
	otherIdentity = wording.Rule("use-an-identity")
)

func isInverseTrigonometric(n *expr.Node) bool {
	name, inverse := strings.CutPrefix(n.Name, "arc")
	_, ok := relatives[name]
	return ok && inverse && n.Kind == expr.Call
}

// withIdentities has a stage go on to a single term in one or two functions, if its start is equal to one.
func withIdentities(stage task.Stage) task.Stage {
	target := shortestForm(stage.Start)
	if target == nil {
		return stage
	}
	next, finished := stage.Next, stage.Finished
	stage.Finished = func(line *expr.Node) bool {
		_, signInside := anywhere(symmetry)(line)
		return calls(line) <= calls(target) && len(line.Terms()) == 1 && !signInside && !slices.ContainsFunc(productOf(line).bottom, hasTrigonometric) && finished(line)
	}
	jump := func(line *expr.Node) (step.Step, bool) { return step.Change(otherIdentity, line, target), true }
	stage.Next = func(line *expr.Node) (step.Step, bool) {
		return firstOf(line, anywhere(symmetry), pythagoreanSum, inSinesAndCosines, next, jump)
	}
	return stage
}

func hasTrigonometric(n *expr.Node) bool {
	return n.Has(isTrigonometric)
}

func calls(n *expr.Node) int {
	return len(only(slices.Collect(n.All()), isTrigonometric))
}

// shortestForm looks for a number times one function of the angle or its double,
// its square, or a product of two. Samples only suggest the number; algebra decides.
func shortestForm(n *expr.Node) *expr.Node {
	letters := n.Letters()
	if len(letters) != 1 {
		return nil
	}
	var angles []*expr.Node
	for _, call := range only(slices.Collect(n.All()), isTrigonometric) {
		angle, _ := call.Args[0].WithoutMinus()
		if len(angles) == 0 && angle.HasKind(expr.Var) && !angle.IsSum() {
			angles = append(angles, angle.Bare(), worked(expr.Mul, expr.Int(2), angle))
		}
	}
	angles = append(angles, expr.Letter(letters[0]))
	for _, shape := range shapes(angles) {
		if multiple, ok := ratioOf(n, shape, letters[0]); ok {
			if form := productOf(shape).withCoefficient(multiple).node(); algebra.Same(n, form) == algebra.Yes {
				return form
			}
		}
	}
	return nil
}

func shapes(angles []*expr.Node) []*expr.Node {
	names := []string{"sin", "cos", "tan", "sec", "csc", "cot"}
	all := []*expr.Node{expr.Int(1)}
	for _, power := range []int64{1, 2, 3} {
		for _, angle := range angles {
			for _, name := range names {
				all = append(all, arithmetic.Raised(expr.Function(name, angle), expr.Int(power)))
			}
		}
	}
	for i, first := range names {
		for _, second := range names[i+1:] {
			all = append(all, expr.Beside(expr.Function(first, angles[0]), expr.Function(second, angles[0])))
		}
	}
	return all
}

// ratioOf guesses the simple fraction that n is of a shape.
func ratioOf(n, shape *expr.Node, letter string) (*big.Rat, bool) {
	const denominator, largest, closeEnough = 120, 1e6, 1e-6
	at := map[string]*expr.Node{letter: expr.Fraction(big.NewRat(5, 13))}
	v, ok := algebra.Float(expr.New(expr.Frac, n, shape).Substitute(at))
	whole := math.Round(v * denominator)
	if !ok || math.Abs(whole) > largest || math.Abs(v*denominator-whole) > closeEnough {
		return nil, false
	}
	return big.NewRat(int64(whole), denominator), true
}

func symmetry(n *expr.Node) (step.Step, bool) {
	if !isTrigonometric(n) {
		return none()
	}
	angle, negative := n.Args[0].WithoutMinus()
	result := n.Bare().With(angle)
	if n.Name != "cos" && n.Name != "sec" {
		result = expr.Negate(result)
	}
	return step.Change(evenOrOdd, n, result), negative
}

// pythagoreanSum replaces two terms, such as 1 - sin²x, that make a single one.
func pythagoreanSum(line *expr.Node) (step.Step, bool) {
	isSquare := func(t expr.Term) bool {
		rest := productOf(t.Node).rest().factors()
		return len(rest) == 0 || len(rest) == 1 && rest[0].Kind == expr.Pow && isTrigonometric(rest[0].Args[0]) && rest[0].Args[1].Is(2)
	}
	for sum := range line.All() {
		terms := sum.Terms()
		for i := range terms {
			for j := i + 1; j < len(terms); j++ {
				if !isSquare(terms[i]) || !isSquare(terms[j]) || productOf(terms[i].Node).key() == productOf(terms[j].Node).key() {
					continue
				}
				pair := expr.Sum([]expr.Term{terms[i], terms[j]})
				if result := shortestForm(pair); result != nil && (result.IsNumeral() || result.HasKind(expr.Pow)) {
					rest := slices.Delete(slices.Clone(terms), j, j+1)
					rest[i] = expr.Term{Node: result}
					s := then(step.Change(pythagorean, pair, result), func(m *expr.Node) *expr.Node { return spliced(rest, i, m) })
					return s.Inside(line, sum), true
				}
			}
		}
	}
	return none()
}

func inSinesAndCosines(line *expr.Node) (step.Step, bool) {
	result := line.Rewrite(func(n *expr.Node) *expr.Node {
		if !isTrigonometric(n) {
			return nil
		}
		sine, cosine, one := expr.Function("sin", n.Args[0]), expr.Function("cos", n.Args[0]), expr.Int(1)
		quotient, ok := map[string][]*expr.Node{"tan": {sine, cosine}, "cot": {cosine, sine}, "sec": {one, cosine}, "csc": {one, sine}}[n.Name]
		if !ok {
			return nil
		}
		return expr.New(expr.Frac, quotient...)
	})
	return step.Change(sinesCosines, line, result), result != line && calls(line) > 1
}
