package solve

import (
	"slices"

	"meno/internal/maths/expr"
)

// judgeClaim marks one claim. A learner may skip ahead, so it is tried against
// the other stages as well as their own.
func (p *Problem) judgeClaim(at Position, claim *expr.Node, asked bool) Judgement {
	if p.Finished(at) { // a check written after the answer
		at = p.Beginning()
	}
	written := claim
	claim, stranger := p.inOwnLetters(claim)
	if p.stages[at.Stage].AnyLetters && stranger != "" {
		claim = written
	}
	j, elsewhere := p.judgeIn(at, claim), p.judgeElsewhere(at, claim)
	switch holds := j.Verdict == Correct || j.Verdict == Valid && j.Form != Calculation; {
	case elsewhere.Verdict == Correct, !holds && elsewhere.Verdict == Valid && (j.Verdict != Valid || elsewhere.Form != Calculation):
		j = elsewhere
	case j.Verdict == Correct, j.Verdict == Valid:
	case stranger != "" && !p.stages[at.Stage].AnyLetters && (!claim.IsEquation() || p.stages[at.Stage].Relate != nil || j.Verdict != Wrong || claim.Args[0].Name != stranger):
		return Judgement{Verdict: Unreadable, At: at, Note: "This problem has no $" + expr.Letter(stranger).LaTeX() + "$ in it."}
	case asked:
		if part, ok := p.judgePart(at, claim); ok {
			j = part
		}
	case elsewhere.Verdict == Wrong && j.Verdict != Wrong: // with no question asked, it was meant for the answer
		j = elsewhere
	}
	if j.At.Found == nil {
		j.At.Found = at.Found
	}
	return j
}

// judgeElsewhere looks for another stage in which a claim holds. Failing that,
// it gives the last stage's verdict.
func (p *Problem) judgeElsewhere(at Position, claim *expr.Node) Judgement {
	var verdict Judgement
	for stage := range slices.Backward(p.stages) {
		last := stage == len(p.stages)-1
		// A bare number would match some stage by chance.
		if stage == at.Stage || claim.IsNumeral() && !last && stage != at.Stage+1 {
			continue
		}
		from := p.opening(stage)
		from.Found = at.Found
		j := p.judgeIn(from, claim)
		switch {
		case j.Verdict == Correct:
			return j
		case j.Verdict != Valid:
			if last {
				verdict, verdict.At, verdict.Mistake = j, at, nil
			}
		case j.Partial:
			at.Found = j.At.Found
			verdict, verdict.At = j, at
		case stage > at.Stage && j.Form != Calculation && (!claim.IsNumeral() || p.stages[at.Stage].AnyLetters || j.At.Stage > stage):
			return j
		case verdict.Verdict != Valid && (last || !claim.IsNumeral()):
			verdict = Judgement{Verdict: Valid, Form: Calculation, At: at}
		}
	}
	return verdict
}

func (p *Problem) judgeIn(at Position, claim *expr.Node) Judgement {
	if p.stages[at.Stage].Relate != nil {
		return p.judgeStatement(at, claim)
	}
	return p.judgeExpression(at, claim)
}

// arrive moves to a line that is known to be valid. The position stays if the
// engine could not go on from there.
func (p *Problem) arrive(at Position, line *expr.Node, form Form) Judgement {
	to := p.reach(at.Stage, line)
	switch {
	case p.Finished(to):
		return Judgement{Verdict: Correct, Form: form, At: to}
	case to.Stage > at.Stage:
		return Judgement{Verdict: Valid, Form: form, At: to, Reached: line}
	case !expr.Equal(line, at.Line):
		if _, ok := p.StepsFrom(to); ok {
			at = to
		}
	}
	return Judgement{Verdict: Valid, Form: form, At: at}
}

// calculated takes a true side calculation, and puts its result into the line if it belongs there.
func (p *Problem) calculated(at Position, from, to *expr.Node) Judgement {
	line := at.Line
	switch next := p.Next(at); {
	case p.stages[at.Stage].Finished == nil:
	case writtenAlike(from, next.Focus):
		line = next.Put(to)
	default:
		if part := partLike(line, from); part != nil {
			line = line.Replace(part, to)
		}
	}
	if expr.Equal(line, at.Line) {
		return Judgement{Verdict: Valid, Form: Calculation, At: at}
	}
	return p.arrive(at, line, Line)
}
