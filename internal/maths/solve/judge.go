package solve

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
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
	// Claim is the maths that the verdict is about, if any.
	Claim *expr.Node
	// Mistake is set when a known faulty rule explains a wrong line or a detour.
	Mistake *Mistake
	// Note is a sentence on why the message was unreadable or unknown.
	Note string
}

// Check judges an answer to the problem as it was set, outside any conversation.
func (p *Problem) Check(given string) Verdict {
	// With no question asked, a number such as a common denominator answers nothing.
	j := p.judge(Position{Line: p.Start}, given, false)
	if j.Verdict == Talk {
		return Unreadable
	}
	return j.Verdict
}

// Judge marks a message from a learner who stands at a position and has been
// asked its question. Every claim in the message must hold.
func (p *Problem) Judge(at Position, text string) Judgement {
	return p.judge(at, text, true)
}

func (p *Problem) judge(at Position, text string, asked bool) Judgement {
	reading := expr.Scan(p.asMaths(text), p.limits)
	if j, refused := p.refuse(at, reading); refused {
		return j
	}
	result := Judgement{Verdict: Talk, At: at}
	if asked {
		result, reading = p.judgePlan(at, reading)
	}
	claims := p.claims(reading)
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
		case result.Verdict == Correct: // one of several guesses was right
			return Judgement{Verdict: j.Verdict, Form: result.Form, At: at, Note: j.Note}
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
	for _, s := range reading.Spans {
		if s.Err != nil {
			return Judgement{Verdict: Unreadable, At: at, Note: s.Err.Sentence}, true
		}
		if s.Blank && (s.Node.Kind == expr.Var || p.Task == Solve) {
			return Judgement{Verdict: Unreadable, At: at, Note: "Something is missing after “=”."}, true
		}
		switch err := algebra.Fits(s.Node.Substitute(p.Given), p.limits.Digits); {
		case errors.Is(err, algebra.ErrTooBig):
			return Judgement{Verdict: Unreadable, At: at, Note: unworkable(err, p.limits).Sentence}, true
		case err != nil:
			return Judgement{Verdict: Wrong, Form: Line, At: at, Mistake: p.Next(at).mistake(dividedByZero)}, true
		}
	}
	return Judgement{}, false
}

func (p *Problem) judgeClaim(at Position, claim *expr.Node, asked bool) Judgement {
	claim, stranger := p.inOwnLetters(claim)
	if stranger != "" {
		return Judgement{Verdict: Unreadable, At: at, Note: "This problem has no $" + stranger + "$ in it."}
	}
	if p.Finished(at.Line) { // a check written after the answer
		at = Position{Line: p.Start}
	}
	j := p.topic.judge(at, claim)
	if asked && (j.Verdict == Wrong || j.Verdict == Unreadable) && claim.Kind != expr.Relation {
		if part, ok := p.judgePart(at, claim); ok {
			return part
		}
	}
	return j
}

// inOwnLetters mends a tablet's capital letters, and names any other letter that does not belong.
func (p *Problem) inOwnLetters(claim *expr.Node) (mended *expr.Node, stranger string) {
	own := p.Start.Letters()
	// "y = 25" names the answer to a problem that has no y.
	if claim.IsEquation() && p.Task != Solve && claim.Args[0].Kind == expr.Var && !slices.ContainsFunc(own, equalFold(claim.Args[0].Name)) {
		if claim = (&expr.Node{Kind: expr.Relation, Args: claim.Args[1:], Signs: claim.Signs[1:]}); len(claim.Args) == 1 {
			claim = claim.Args[0]
		}
	}
	renamed := map[string]*expr.Node{}
	for _, letter := range claim.Letters() {
		if slices.Contains(own, letter) {
			continue
		}
		if i := slices.IndexFunc(own, equalFold(letter)); i >= 0 {
			renamed[letter] = expr.Letter(own[i])
		} else {
			stranger = cmp.Or(stranger, letter)
		}
	}
	return claim.Substitute(renamed), stranger
}

func equalFold(s string) func(string) bool {
	return func(t string) bool { return strings.EqualFold(s, t) }
}

// arrive moves to a line that is known to be valid. The position stays if the
// engine could not go on from there.
func (p *Problem) arrive(at Position, line *expr.Node, form Form) Judgement {
	if p.Finished(line) {
		return Judgement{Verdict: Correct, Form: form, At: Position{Line: line}}
	}
	if _, ok := p.StepsFrom(line); ok && !expr.Equal(line, at.Line) {
		at = Position{Line: line}
	}
	return Judgement{Verdict: Valid, Form: form, At: at}
}

func unsure(at Position) Judgement {
	return Judgement{Verdict: Unknown, At: at, Note: "I can't tell whether that is right."}
}
