package solve

import (
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/polynomial"
	"meno/internal/maths/solve/step"
)

// operationStems begin the words for each operation.
var operationStems = []struct{ stem, operation string }{
	{"add", "+"}, {"plus", "+"}, {"subtract", "-"}, {"substract", "-"}, {"minus", "-"}, {"tak", "-"}, {"took", "-"},
	{"multipl", "×"}, {"times", "×"}, {"divi", "÷"}, {"devid", "÷"}, {"shar", "÷"}, {"halv", "÷"}, {"doubl", "×"},
}

var (
	removals = set(`move moved moving remove removed cancel undo rid bring shift`)
	undoings = set(`undo cancel rid remove`)
	refusals = set(`why not don't dont can't cant how never`)
)

// judgePlan marks what a message says the learner will do, such as "subtract
// 5" or "multiply first". It returns the rest of the message.
func (p *Problem) judgePlan(at Position, reading expr.Reading) (Judgement, expr.Reading) {
	next, prose := p.Next(at), reading.Prose()
	none := Judgement{Verdict: Talk, At: at}
	// Once a whole line is written, how it was reached does not matter.
	if hasAny(prose, refusals) || slices.ContainsFunc(reading.Spans, func(s expr.Span) bool { return s.Node.Kind == expr.Relation }) {
		return none, reading
	}
	if p.takesMoves(at) {
		if m, rest, ok := p.readMove(next, reading); ok {
			return p.judgeMove(at, m), rest
		}
	}
	if len(reading.Spans) == 0 && next.Result.Kind == expr.Words {
		return none, inOtherWords(prose, reading, next.Result)
	}
	switch {
	case next.Named || !next.Choice && slices.ContainsFunc(reading.Spans, func(s expr.Span) bool { return s.Node.Kind != expr.Var }):
	case next.IsMisnamedBy(prose):
		return Judgement{Verdict: Wrong, Form: Choice, At: at}, reading
	case next.IsNamedBy(prose) && (next.Choice || next.AsksTwice()):
		if claims, _ := p.claims(reading); len(claims) == 0 {
			return chosen(p.Told(at)), expr.Reading{}
		}
	case len(reading.Spans) == 0 && operationIn(prose) != "" && (next.Choice || next.Move != nil):
		return Judgement{Verdict: Wrong, Form: Choice, At: at}, reading
	}
	return none, reading
}

// takesMoves reports whether the line has two sides to do something to.
func (p *Problem) takesMoves(at Position) bool {
	stage := p.stages[min(at.Stage, len(p.stages)-1)]
	return stage.Relate != nil && stage.Finished != nil && (at.Line.Kind == expr.Relation && len(at.Line.Args) == 2 || p.Next(at).Move != nil)
}

// inOtherWords turns a short reply to "which numbers make this true?" into an answer.
func inOtherWords(prose []string, reading expr.Reading, wanted *expr.Node) expr.Reading {
	fit, way := wanted == expr.Fits || wanted == expr.DoesNotFit, wanted == expr.Upward || wanted == expr.Downward
	switch up, down := hasAny(prose, set(`up upward upwards`)), hasAny(prose, set(`down downward downwards`)); {
	case fit && hasAny(prose, set(`no nope false isn't isnt`)) && !hasAny(prose, set(`idea clue`)):
		return expr.Reading{Spans: []expr.Span{{Node: expr.DoesNotFit}}}
	case fit && hasAny(prose, set(`yes yeah yep true`)):
		return expr.Reading{Spans: []expr.Span{{Node: expr.Fits}}}
	case way && up && !down && !hasAny(prose, set(`give`)):
		return expr.Reading{Spans: []expr.Span{{Node: expr.Upward}}}
	case way && down && !up:
		return expr.Reading{Spans: []expr.Span{{Node: expr.Downward}}}
	case hasAny(prose, set(`none nothing never false impossible`)):
		return expr.Reading{Spans: []expr.Span{{Node: expr.NoSolution}}}
	case hasAny(prose, set(`all any anything every everything always true`)):
		return expr.Reading{Spans: []expr.Span{{Node: expr.AllReals}}}
	default:
		return reading
	}
}

func operationIn(words []string) string {
	for _, word := range words {
		for _, o := range operationStems {
			if strings.HasPrefix(word, o.stem) {
				return o.operation
			}
		}
	}
	return ""
}

// readMove finds "subtract 5", "÷ 2", "-5 from both sides" or "move the 5 over".
func (p *Problem) readMove(next step.Step, reading expr.Reading) (step.Move, expr.Reading, bool) {
	prose := reading.Prose()
	operation := operationIn(prose)
	if len(reading.Spans) == 0 {
		switch {
		case hasAny(prose, set(`halve halved double doubled`)):
			return step.Move{Operation: operation, Operand: expr.Int(2)}, reading, true
		case next.Move != nil && operation == next.Move.Operation:
			return *next.Move, reading, true
		}
		return step.Move{}, reading, false
	}
	// In "divide 8 by 2" the operand follows "by".
	i := max(0, slices.IndexFunc(reading.Spans, func(s expr.Span) bool { return lastWord(s.Before) == "by" }))
	span := reading.Spans[i]
	operand, stranger := p.inOwnLetters(span.Node)
	size, negative := operand.WithoutMinus()
	bothSides := hasAny(prose, set(`both each side sides`))
	m := step.Move{Operation: operation, Operand: operand}
	switch {
	case stranger != "" || span.Node.Kind == expr.Words || span.Node.Kind == expr.Tuple || cues[lastWord(span.Before)] && operation != "" && lastWord(span.Before) != "it":
		return step.Move{}, reading, false
	case span.Lead != "" && span.Lead != "=":
		m.Operation = strings.Replace(span.Lead, "/", "÷", 1)
	case operation != "" && !hasAny(prose, undoings) && (next.Move != nil || bothSides || operation == "÷" || operand.IsNumeral() && !next.IsNamedBy(prose)):
	case negative && bothSides:
		m = step.Move{Operation: "-", Operand: size}
	case hasAny(prose, removals):
		var ok bool
		if m, ok = removal(next.Before, size); !ok {
			return step.Move{}, reading, false
		}
	default:
		return step.Move{}, reading, false
	}
	rest := expr.Reading{After: reading.After}
	for _, s := range reading.Spans[i+1:] {
		if cues[lastWord(s.Before)] {
			rest.Spans = append(rest.Spans, s)
		}
	}
	return m, rest, true
}

// removal is the move that takes a term, or the number in front of the letter, off its side.
func removal(line, size *expr.Node) (step.Move, bool) {
	var divisor *expr.Node
	for _, side := range line.Args {
		for _, t := range side.Terms() {
			m, ok := polynomial.TermValue(t)
			if !ok {
				continue
			}
			if undo := step.Undoing(m, step.WriterFor(line)); algebra.Same(undo.Operand, size) == algebra.Yes {
				return undo, true
			}
			if k := expr.Fraction(m.Coefficient); m.Degree() > 0 && algebra.Same(expr.New(expr.Abs, k), size) == algebra.Yes {
				divisor = k
			}
		}
	}
	return step.Move{Operation: "÷", Operand: divisor}, divisor != nil
}
