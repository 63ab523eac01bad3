package simplify

import (
	"math/big"
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	conjugateOf   = wording.Rule("complex-conjugate")
	toRadians     = wording.Rule("to-radians")
	toDegrees     = wording.Rule("to-degrees")
	findReference = wording.Rule("find-reference-angle")
	pascalNumber  = wording.Rule("binomial-coefficient")
	pickTerm      = wording.Rule("term-of-an-expansion")

	realNegated    = wording.Rule("real-part-negated")
	wrongWayRound  = wording.Rule("conversion-upside-down")
	toTheVertical  = wording.Rule("angle-to-the-vertical")
	countedFromOne = wording.Rule("term-counted-from-the-wrong-start")
)

// expressionIn is the one expression of a request that asks for nothing but the things understood.
func expressionIn(r *task.Request, understood ...string) *expr.Node {
	const fewWords = 8
	subject, given := r.Subject()
	if subject == nil || len(given) > 0 || subject.Kind == expr.Relation || r.Strange > fewWords || !r.AsksOnly(understood...) {
		return nil
	}
	return subject
}

// singleBase uses the laws of exponents, and leaves the base and the power as they are.
func singleBase(r *task.Request) *task.Task {
	subject := expressionIn(r, "single-base")
	if subject == nil || !r.Mentions("single-base") {
		return nil
	}
	c := &search{manner: manner{assume: r.Assume}}
	isTerm := func(n *expr.Node) bool { return n.Kind == expr.Mul || n.Kind == expr.Div || n.Kind == expr.Frac }
	law := anywhere(func(n *expr.Node) (step.Step, bool) {
		switch {
		case n.Kind == expr.Pow:
			return firstOf(n, plainExponent, c.powerOfPower, c.exponentOnly)
		case isTerm(n):
			return firstOf(n, oneBase, func(n *expr.Node) (step.Step, bool) {
				return joinPair(n, func(a, b *expr.Node, _ bool) bool { return sameBase(a, b) })
			})
		default:
			return none()
		}
	})
	positive := func(line *expr.Node) (step.Step, bool) {
		s, ok := c.negativeExponent(line)
		return s, ok && r.Mentions("positive-exponent")
	}
	stage := byRules(subject, r.Assume, law, positive)
	settled := stage.Finished
	stage.Finished = func(line *expr.Node) bool {
		p := productOf(line)
		return len(without(p.factors(), func(f *expr.Node) bool { return f.Is(1) })) <= 1 && settled(line) || isTerm(line) && c.finished(line)
	}
	next := stage.Next
	stage.Next = func(line *expr.Node) (step.Step, bool) { return firstOf(line, next, c.next) }
	return rewriting("exponent-laws", stage)
}

func (c *search) exponentOnly(n *expr.Node) (step.Step, bool) {
	s, ok := c.visit(n.Args[1])
	return then(s, func(m *expr.Node) *expr.Node { return n.With(n.Args[0], m) }), ok
}

// rootNotation goes between root signs and rational exponents.
func rootNotation(r *task.Request) *task.Task {
	subject := expressionIn(r, "radical", "rational-exponent", "exponential-form")
	if subject == nil {
		return nil
	}
	m := manner{assume: r.Assume, negativeExponents: true}
	_, hasExponent := anywhere(exponentAsRadical)(subject)
	switch {
	case r.Mentions("rational-exponent", "exponential-form") && subject.HasKind(expr.Root) && !r.AsForm("radical"):
		stage := byRules(subject, r.Assume, anywhere(radicalAsExponent))
		if _, single := radicalAsExponent(row(productOf(subject).rest().factors())); !single {
			stage = startingWith(m.stage(subject, nil), anywhere(radicalAsExponent))
		}
		return rewriting("rational-exponents", stage)
	case r.Mentions("radical") && hasExponent:
		return rewriting("rational-exponents", byRules(subject, r.Assume, anywhere(exponentAsRadical)))
	default:
		return nil
	}
}

func complexPart(r *task.Request) *task.Task {
	subject := expressionIn(r, "conjugate", "modulus")
	if subject == nil || subject.HasKind(expr.Var) || !subject.Has(isImaginaryUnit) {
		return nil
	}
	t := &task.Task{Kind: task.Find, Skill: "complex-numbers"}
	switch re, im := parts(subject); {
	case (r.Wants("modulus") || r.Wants("absolute-value")) && subject.Kind != expr.Abs:
		t.Stages = []task.Stage{Stage(expr.New(expr.Abs, subject), nil, r.Assume)}
	case r.Wants("conjugate"):
		number := func(re, im *expr.Node) *expr.Node { return worked(expr.Add, re, expr.Beside(im, expr.I)) }
		s := step.Change(conjugateOf, subject, number(re, expr.New(expr.Neg, im)))
		s.Slips = func() []step.Slip {
			return []step.Slip{step.Slipped(realNegated, expr.New(expr.Neg, subject)), step.Slipped(realNegated, number(expr.New(expr.Neg, re), im))}
		}
		t.Stages = []task.Stage{task.AskValue(s)}
	default:
		return nil
	}
	return t
}

// angleMeasure converts between degrees and radians, and finds reference angles.
func angleMeasure(r *task.Request) *task.Task {
	subject := expressionIn(r, "radian", "degree", "reference-angle")
	if subject == nil || subject.HasKind(expr.Var) || !r.Mentions("radian", "degree", "reference-angle") {
		return nil
	}
	if subject.IsNumeral() && r.Mentions("degree") && (r.Wants("reference-angle") || asksFor(r, "radian")) {
		subject = angle{}.of(productOf(subject).coefficient())
	}
	a, ok := angleOf(subject)
	switch {
	case r.Wants("reference-angle") && ok:
		s := step.Change(findReference, subject, a.of(a.reference()))
		s.Slips = slipOf(toTheVertical, a.of(new(big.Rat).Sub(big.NewRat(90, 1), a.reference())))
		return &task.Task{Kind: task.Find, Skill: "exact-trigonometric-values", Stages: []task.Stage{inDegreesToo(task.AskValue(s), s.Result)}}
	case asksFor(r, "radian") && ok && !a.inRadians:
		return rewriting("radians", inRadians(subject, a))
	case asksFor(r, "degree") && !subject.HasKind(expr.Degrees) && (subject.HasKind(expr.Const) || r.Mentions("radian") || subject.Has(isInverseTrigonometric)):
		return inDegrees(subject)
	default:
		return nil
	}
}

// asksFor reports whether a unit is the one to end in, which is the last one named if both are forms.
func asksFor(r *task.Request, unit string) bool {
	named := slices.Concat(r.Wanted, r.Forms)
	named = slices.DeleteFunc(named, func(term string) bool { return term != "radian" && term != "degree" })
	return len(named) > 0 && named[len(named)-1] == unit
}

// inDegreesToo lets a learner leave the degree sign off the answer.
func inDegreesToo(stage task.Stage, answer *expr.Node) task.Stage {
	relate := stage.Relate
	stage.Relate = func(line, claim *expr.Node) task.Standing {
		if answer.Kind == expr.Degrees && claim.IsNumeral() {
			claim = expr.New(expr.Degrees, claim)
		}
		return relate(line, claim)
	}
	return stage
}

func inRadians(subject *expr.Node, a angle) task.Stage {
	number, halfTurn := expr.Decimal(a.degrees), expr.Int(180)
	return startingWith(Stage(subject, nil, algebra.AnyReal), func(line *expr.Node) (step.Step, bool) {
		s := step.Change(toRadians, line, expr.New(expr.Mul, number, expr.New(expr.Frac, expr.Pi, halfTurn)))
		s.Slips = slipOf(wrongWayRound, expr.New(expr.Mul, number, expr.New(expr.Frac, halfTurn, expr.Pi)))
		return s, line.HasKind(expr.Degrees)
	})
}

// inDegrees works with the number of degrees, so that the sign may be written or not.
func inDegrees(subject *expr.Node) *task.Task {
	halfTurn := expr.Int(180)
	radians := Stage(subject, nil, algebra.AnyReal)
	exact := radians.End()
	if exact == nil || exact.Kind == expr.Words {
		return nil
	}
	number := expr.New(expr.Mul, exact, expr.New(expr.Frac, halfTurn, expr.Pi))
	s := step.Change(toDegrees, exact, number)
	s.Slips = slipOf(wrongWayRound, expr.New(expr.Mul, exact, expr.New(expr.Frac, expr.Pi, halfTurn)))
	bare := func(n *expr.Node) *expr.Node {
		return n.Rewrite(func(m *expr.Node) *expr.Node {
			if m.Kind == expr.Degrees {
				return m.Args[0]
			}
			return nil
		})
	}
	stage := task.Stage{Start: exact}
	stage.Same = func(claim *expr.Node) algebra.Truth {
		if expr.Equal(claim, exact) {
			return algebra.Yes
		}
		return algebra.Same(bare(claim), number)
	}
	stage.Finished = func(line *expr.Node) bool { return !expr.Equal(line, exact) && Finished(bare(line), algebra.AnyReal) }
	stage.Next = func(line *expr.Node) (step.Step, bool) {
		if expr.Equal(line, exact) {
			return s, true
		}
		next, ok := Next(bare(line), algebra.AnyReal)
		return then(next, func(m *expr.Node) *expr.Node {
			if m.IsNumeral() && Finished(m, algebra.AnyReal) {
				return angle{}.of(productOf(m).coefficient())
			}
			return m
		}), ok
	}
	return rewriting("radians", radians, stage)
}

var ordinals = strings.Fields("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth")

// binomialTerm finds one term of an expansion, counting from the highest power of the first part.
func binomialTerm(r *task.Request) *task.Task {
	const highest = 100
	nodes := r.Nodes()
	if len(nodes) == 0 || len(nodes) > 2 || !r.HasWord("term") || r.HasWord("terms", "sequence", "coefficient", "constant") {
		return nil
	}
	subject := nodes[len(nodes)-1]
	base, exponent := asPower(subject)
	power, ok := smallWhole(exponent, highest)
	before := int64(slices.IndexFunc(ordinals, func(word string) bool { return r.HasWord(word) }))
	if place, given := smallWhole(nodes[0], highest); given && len(nodes) == 2 {
		before = place - 1
	} else if len(nodes) == 2 {
		return nil
	}
	if !ok || power < 2 || len(base.Terms()) != 2 || !base.HasKind(expr.Var) || before < 0 || before > power {
		return nil
	}
	powers := func(k int64) *expr.Node {
		return inOrder([]*expr.Node{raised(base.Terms()[0].Signed(), expr.Int(power-k)), raised(base.Terms()[1].Signed(), expr.Int(k))})
	}
	term := func(k int64) *expr.Node {
		return inOrder(append([]*expr.Node{expr.Function("binom", exponent, expr.Int(k))}, powers(k).Args...))
	}
	s := step.Change(pickTerm, subject, term(before))
	s.Slips = func() []step.Slip {
		return []step.Slip{step.Slipped(countedFromOne, term(min(before+1, power))), step.Slipped(noCoefficients, powers(before))}
	}
	simplest, c := normal.Simplify(s.Result, r.Assume), &search{manner: manner{assume: r.Assume}}
	stage := task.Stage{Start: subject, Finished: func(line *expr.Node) bool { return !expr.Equal(line, subject) && Finished(line, r.Assume) }}
	stage.Same = func(claim *expr.Node) algebra.Truth { return algebra.Same(claim, simplest) }
	stage.Next = func(line *expr.Node) (step.Step, bool) {
		if expr.Equal(line, subject) {
			return s, true
		}
		return firstOf(line, anywhere(binomialCoefficient), c.termAtOnce, c.next)
	}
	return &task.Task{Kind: task.Find, Skill: "binomial-theorem", Stages: []task.Stage{stage}}
}

func binomialCoefficient(n *expr.Node) (step.Step, bool) {
	if n.Name != "binom" {
		return none()
	}
	s := step.Change(pascalNumber, n, normal.Tidy(n))
	return s, s.Result.IsNumeral()
}
