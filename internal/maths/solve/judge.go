package solve

import (
	"errors"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

// Verdict is the engine's mark for something a learner wrote.
type Verdict string

// The verdicts. Unreadable is not wrong, and unknown is not right.
const (
	Correct    Verdict = "correct"
	Valid      Verdict = "valid"
	Wrong      Verdict = "wrong"
	Unreadable Verdict = "unreadable"
	Unknown    Verdict = "unknown"
	Talk       Verdict = "talk"
)

// Form is what sort of thing a learner wrote.
type Form uint8

// The forms of a claim.
const (
	Nothing     Form = iota
	Line             // the problem, or a part of it, written anew
	Guess            // a value offered as the answer, with no working
	Calculation      // a side calculation
	Choice           // what to do next, or a number that the question asked for
	Detour           // a sound move that leads no nearer
)

// Judgement is what the engine makes of one message.
type Judgement struct {
	Verdict Verdict
	Form    Form
	// At is the position after whatever was valid in the message.
	At Position
	// Reached is the line that ended a stage, when At is at the start of the next.
	Reached *expr.Node
	// Partial is set for some of the answer. Note then asks for the rest.
	Partial bool
	// Claim is the maths that the verdict is about, if any.
	Claim *expr.Node
	// Mistake is set when a known faulty rule explains a wrong line or a detour.
	Mistake *step.Mistake
	// Note is a sentence on why the message was unreadable or unknown.
	Note string
}

var dividedByZero = wording.Rule("divided-by-zero")

// Check judges an answer to the problem as it was set, outside any conversation.
func (p *Problem) Check(given string) Verdict {
	// With no question asked, a number such as a common denominator answers nothing.
	j := p.judge(p.Beginning(), given, false)
	if j.Verdict == Talk {
		return Unreadable
	}
	return j.Verdict
}

// IsAnswer reports whether a piece of maths would be correct as it stands.
func (p *Problem) IsAnswer(claim *expr.Node) bool {
	if _, refused := p.refuse(p.Beginning(), expr.Reading{Spans: []expr.Span{{Node: claim}}}); refused {
		return false
	}
	return p.judgeClaim(p.Beginning(), claim, false).Verdict == Correct
}

// Judge marks a message from a learner who stands at a position and has been
// asked its question. Every claim in the message must hold.
func (p *Problem) Judge(at Position, text string) Judgement {
	return p.judge(at, text, true)
}

func (p *Problem) judge(at Position, text string, asked bool) Judgement {
	if respell := p.stages[min(at.Stage, len(p.stages)-1)].Respell; respell != nil {
		text = respell(text)
	}
	reading := expr.Scan(p.asMaths(text), p.request.Limits)
	if len(reading.Spans) > 1 && reading.Spans[0].Node == expr.AllReals { // "all real numbers except 4"
		reading = reading.Joined()
	}
	p.unitsAsLetters(reading.Spans)
	if j, refused := p.refuse(at, reading); refused {
		return j
	}
	p.withModifiers(at, reading)
	unitFits := p.inOwnUnit(reading.Spans)
	j := p.judgeCommas(at, reading, asked)
	if j.Verdict == Correct && !unitFits {
		return Judgement{Verdict: Wrong, Form: j.Form, At: at, Claim: j.Claim, Mistake: p.Next(at).Mistake(wrongUnit)}
	}
	return j
}

// judgeCommas minds that a comma can be read two ways. What the problem asks
// for may settle which, and otherwise the learner must.
func (p *Problem) judgeCommas(at Position, reading expr.Reading, asked bool) Judgement {
	j := p.judgeReading(at, reading, asked)
	i := slices.IndexFunc(reading.Spans, func(s expr.Span) bool { return s.Other != nil })
	if i < 0 || j.Verdict == Correct || j.Verdict == Valid {
		return j
	}
	usual, other := reading.Spans[i].Node, reading.Spans[i].Other
	reading.Spans[i].Node = other
	switch second := p.judgeReading(at, reading, asked); {
	case other.Kind == expr.List && (len(valuesIn(p.Answer())) > 1 || second.Form == Choice || second.Verdict == Correct && p.mayRepeatARoot()):
		return second
	case other.Kind != expr.List && (second.Verdict == Correct || second.Verdict == Valid):
		return Judgement{Verdict: Unreadable, At: at, Note: "That comma could make it " + step.Dollars(usual) + ", or it could be a decimal point. Write it again with a point, or with no comma."}
	default:
		return j
	}
}

// mayRepeatARoot reports whether the problem is a polynomial equation of degree two or more.
func (p *Problem) mayRepeatARoot() bool {
	if !p.Start.IsEquation() {
		return false
	}
	difference, err := algebra.Expand(expr.New(expr.Sub, p.Start.Args[0], p.Start.Args[1]))
	return err == nil && difference.Degree() > 1
}

func (p *Problem) judgeReading(at Position, reading expr.Reading, asked bool) Judgement {
	planned := Judgement{Verdict: Talk, At: at}
	if asked {
		planned, reading = p.judgePlan(at, reading)
	}
	claims, how := p.claims(reading)
	apart := p.judgeClaims(planned, claims, asked)
	if len(claims) < 2 || apart.Verdict == Correct && how != expr.Or {
		return apart
	}
	if how == expr.Or && apart.Verdict == Correct && slices.ContainsFunc(claims, func(n *expr.Node) bool { return p.isHedge(planned.At, n) }) {
		return Judgement{Verdict: Wrong, Form: Guess, At: at, Claim: expr.Join(how, claims...)}
	}
	// "x = 2, x = -1" may be one line, as "2x = 8, x = 4" is two.
	together := p.judgeClaims(planned, []*expr.Node{expr.Join(how, claims...)}, asked)
	holds := together.Verdict == Correct || together.Verdict == Valid && (together.Form != Calculation || apart.Verdict != Valid && how != expr.Or)
	named := together.Verdict == Wrong && (together.Mistake != nil || how == expr.Or) && (apart.Verdict != Correct || how == expr.Or && areOfDifferentLetters(claims))
	if holds && (apart.Verdict != Valid || p.Effort(together.At) <= p.Effort(apart.At)) || named && apart.Verdict != Valid {
		return together
	}
	return apart
}

// isHedge finds the 8 of "4 or 8": a number that is no part of the answer, though it may be true of a step.
func (p *Problem) isHedge(at Position, n *expr.Node) bool {
	j := p.judgeClaim(at, n, false)
	return n.IsNumeral() && j.Verdict != Correct && !j.Partial && len(valuesIn(p.Answer())) < 2 && algebra.Same(n, p.Answer()) != algebra.Yes
}

// areOfDifferentLetters finds "x = 3" and "y = 2", which are not two ways to say one thing.
func areOfDifferentLetters(claims []*expr.Node) bool {
	return len(expr.Point(claims...).Letters()) == len(claims) && !slices.ContainsFunc(claims, func(n *expr.Node) bool { return len(n.Letters()) != 1 })
}

// judgeClaims marks claims in turn, after whatever the message's words came to.
func (p *Problem) judgeClaims(result Judgement, claims []*expr.Node, asked bool) Judgement {
	at := result.At
	for _, claim := range claims {
		j := p.judgeClaim(result.At, claim, asked)
		j.Claim = claim
		worked := result.Form != Nothing && result.Form != Guess && result.Form != Detour
		if j.Form == Guess && worked || j.Form == Calculation && result.Form == Line {
			j.Form = Line
		} else if j.Form == Calculation && j.Verdict == Valid && result.Form == Choice {
			j.Form = Choice
		}
		switch {
		case j.Verdict == Correct, j.Verdict == Valid && result.Verdict != Correct:
			result = j
		case j.Verdict == Valid:
			if result.Form == Guess && j.Form == Calculation {
				result.Form = Line
			}
		case result.Verdict == Correct, result.Partial: // one of several guesses was right
			return Judgement{Verdict: j.Verdict, Form: result.Form, At: at, Note: j.Note, Claim: claim}
		default:
			return j
		}
	}
	return result
}

// refuse catches what cannot be read, or is too big to work out, before anything is computed.
func (p *Problem) refuse(at Position, reading expr.Reading) (Judgement, bool) {
	const mostPieces = 40
	if len(reading.Spans) > mostPieces {
		return Judgement{Verdict: Unreadable, At: at, Note: "That is a lot at once. Send me a few lines at a time."}, true
	}
	stage := &p.stages[min(at.Stage, len(p.stages)-1)]
	for _, s := range reading.Spans {
		if s.Err != nil {
			return Judgement{Verdict: Unreadable, At: at, Note: s.Err.Sentence}, true
		}
		if s.Blank && (s.Node.Kind == expr.Var || stage.Relate != nil) {
			return Judgement{Verdict: Unreadable, At: at, Note: "Something is missing after “=”."}, true
		}
		switch err := algebra.Fits(s.Node.Substitute(stage.Given), p.request.Limits.Digits); {
		case errors.Is(err, algebra.ErrTooBig):
			return Judgement{Verdict: Unreadable, At: at, Note: unworkable(err, p.request.Limits).Sentence}, true
		case err != nil && p.Next(at).Accepts != nil && p.Next(at).Accepts(s.Node): // the 0/0 of a limit
		case err != nil && !slices.ContainsFunc(p.allMaths(), isUndefined):
			return Judgement{Verdict: Wrong, Form: Line, At: at, Mistake: p.Next(at).Mistake(dividedByZero)}, true
		}
	}
	return Judgement{}, false
}

// isUndefined finds working that divides by zero on purpose, as for a vertical line's slope.
func isUndefined(n *expr.Node) bool {
	return errors.Is(algebra.Fits(n, algebra.MaxDigits), algebra.ErrUndefined)
}

func unsure(at Position) Judgement {
	return Judgement{Verdict: Unknown, At: at, Note: "I can't tell whether that is right."}
}
