// Package geometry works problems about shapes: area, perimeter, volume, surface
// area, Pythagoras and the angles of a triangle, and a missing length from any of them.
package geometry

import (
	_ "embed"
	"sync"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/simplify"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	//go:embed terms.txt
	terms string
	//go:embed vocabulary.txt
	words      string
	vocabulary = sync.OnceValue(func() task.Vocabulary { return task.NewVocabulary(words) })

	halveDiameter    = wording.Rule("halve-the-diameter")
	usePi            = wording.Rule("use-value-of-pi")
	diameterAsRadius = wording.Rule("diameter-as-radius")
)

// Topic takes a problem only when it can account for every word and every number.
var Topic = task.Topic{Terms: terms, Build: build}

func build(r *task.Request) *task.Task {
	if !r.Mentions("area", "perimeter", "volume", "hypotenuse", "shape") && !r.HasWord("circle", "square", "cube", "box", "pythagoras", "pythagorean") {
		return nil
	}
	f := readFigure(r)
	if f == nil {
		return nil
	}
	if w := workingFor(f); w != nil {
		return w.task()
	}
	return byWayOfALength(f)
}

func workingFor(f *figure) *working {
	for _, formula := range formulas() {
		if w := formula.fit(f); w != nil {
			return w
		}
	}
	return nil
}

// working is a formula with the values that a figure gives it.
type working struct {
	*formula
	figure  *figure
	given   map[string]*expr.Node
	unknown string
	// diameter is set when the problem gives that, and the formula needs the radius.
	diameter *expr.Node
}

func (w *working) task() *task.Task {
	stages := append([]task.Stage{w.formulaStage()}, w.figure.conversions()...)
	if w.diameter != nil {
		radius := expr.Relate(expr.Letter("r"), expr.Eq, w.given["r"])
		stages = append(stages, task.AskNumber(step.Change(halveDiameter, w.diameter, radius)))
	}
	if w.isForward() {
		return task.Staged(w.skill, w.slips(), append(stages, w.calculation())...)
	}
	more, ok := w.backward()
	if !ok {
		return nil
	}
	skill := "missing-lengths"
	if w.quantity == "" {
		skill = w.skill
	}
	return task.Staged(skill, w.slips(), append(stages, more...)...)
}

func (w *working) isForward() bool { return expr.Equal(w.equations[0].Args[0], expr.Letter(w.unknown)) }

var inLetters = task.FormulaInWords("lwbhrdsπ",
	`(?i)\b(?:base area|area of (?:the )?(?:base|cross.section))\b`, "B", `(?i)\b(?:surface area|sa)\b`, "S", `(?i)\bslant(?: height)?\b`, "l",
	`(?i)\barea\b`, "A", `(?i)\bperimeter\b`, "P", `(?i)\bcircumference\b`, "C", `(?i)\bvolume\b`, "V",
	`(?i)\b(?:side length|side|edge)\b`, "s", `(?i)\blength\b`, "l", `(?i)\b(?:width|breadth)\b`, "w", `(?i)\b(?:height|depth)\b`, "h",
	`(?i)\bbase\b`, "b", `(?i)\bradius\b`, "r", `(?i)\bdiameter\b`, "d", `\b([lbs])x([wbhs])\b`, "${1} × ${2}", `pi([rd])`, "π${1}",
)

func (w *working) formulaStage() task.Stage {
	stage := task.Formula(w.rule, expr.Join(expr.Commas, w.figure.values()...), w.equations...)
	stage.Respell = inLetters
	next := stage.Next
	stage.Next = func(line *expr.Node) (step.Step, bool) {
		s, ok := next(line)
		s.Words = map[string]string{"what": w.what, "how": w.how}
		s.Slips = func() []step.Slip { return w.faults }
		return s, ok
	}
	if w.skill == "angles-in-a-triangle" { // "180" says it all
		relate := stage.Relate
		stage.Relate = func(line, claim *expr.Node) task.Standing {
			if claim = withoutDegrees(claim); expr.Equal(claim, w.equations[0].Args[1]) {
				claim = w.equations[0]
			}
			if fault := w.faults; len(fault) > 0 && expr.Equal(claim, fault[0].Result.Args[1]) {
				return task.Standing{Fit: task.Differs, Mistake: fault[0].Mistake}
			}
			return relate(line, claim)
		}
	}
	return stage
}

// withPi puts in the value that the problem gives for π, if it gives one.
func (w *working) withPi(n *expr.Node) *expr.Node {
	return n.Rewrite(func(m *expr.Node) *expr.Node {
		if isPi(m) {
			return w.figure.pi
		}
		return nil
	})
}

func isPi(n *expr.Node) bool { return expr.Equal(n, expr.Pi) }

func (w *working) calculation() task.Stage {
	stage := simplify.Stage(w.equations[0].Args[1], w.given, algebra.Positive)
	stage.Label = w.equations[0].Args[0]
	next, finished := stage.Next, stage.Finished
	pending := func(line *expr.Node) bool { return w.figure.pi != nil && line.Has(isPi) }
	stage.Meaning = w.withPi
	stage.Finished = func(line *expr.Node) bool { return finished(line) && !pending(line) }
	stage.Next = func(line *expr.Node) (step.Step, bool) {
		if !pending(line) || !finished(line) {
			s, ok := next(line)
			if ok && line.HasKind(expr.Var) {
				s.Result = spelledOut(s.Result)
			}
			return s, ok
		}
		s := step.Change(usePi, line, spelledOut(w.withPi(line)))
		s.C = w.figure.pi
		return s, true
	}
	return stage
}

// spelledOut shows the multiplication signs that a formula leaves out.
func spelledOut(n *expr.Node) *expr.Node {
	return n.Rewrite(func(m *expr.Node) *expr.Node {
		if m.Kind != expr.Mul || m.Args[1].Kind == expr.Var || m.Args[1].IsSum() || isPi(m.Args[1]) || m.Args[1].Kind == expr.Pow && m.Args[1].HasKind(expr.Var) {
			return nil
		}
		return expr.New(expr.Mul, spelledOut(m.Args[0]), spelledOut(m.Args[1]))
	})
}

// slips are the answers that the faulty formulas would give.
func (w *working) slips() []step.Slip {
	var slips []step.Slip
	add := func(mistake *step.Rule, faulty *expr.Node) {
		if !faulty.IsEquation() {
			faulty = expr.Relate(w.equations[0].Args[0], expr.Eq, faulty)
		}
		if value, ok := solvedFor(w.withPi(faulty.Substitute(w.given)), w.unknown); ok && !value.HasKind(expr.Var) {
			slips = append(slips, step.Slipped(mistake, value))
		}
	}
	for _, fault := range w.faults {
		add(fault.Mistake, fault.Result)
	}
	if w.diameter != nil {
		undivided := map[string]*expr.Node{"r": w.diameter}
		add(diameterAsRadius, w.equations[0].Args[1].Substitute(undivided))
	}
	return slips
}
