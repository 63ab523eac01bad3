package mark

import (
	"fmt"
	"slices"
	"strings"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
)

// walk is the engine's way down a learner's lines.
type walk struct {
	at solve.Position
	// least is the effort that was left at the best line before any wrong one.
	least                int
	wrong, unsure, final int
	// verdict is on the line at final, which is the last that claims anything.
	verdict solve.Verdict
	// undone is set if a line was the right answer, and a later one is wrong.
	undone bool
	slip   solve.Judgement
	skill  string
}

func (t *Task) walk(lines []string) walk {
	p := t.problem
	w := walk{at: p.Beginning(), least: p.Effort(p.Beginning()), wrong: -1, unsure: -1, verdict: solve.Talk}
	for i, line := range lines {
		j := t.judge(w.at, line)
		if j.Form == solve.Choice && i == len(lines)-1 && w.verdict != solve.Correct && p.Check(line) == solve.Wrong {
			j.Verdict = solve.Wrong // a number that would have answered the tutor's question, offered as the answer
		}
		if j.Verdict == solve.Valid && i == len(lines)-1 && t.calculatesAnswer(line) {
			j.Verdict = solve.Correct
		}
		switch j.Verdict {
		case solve.Talk:
			continue
		case solve.Wrong:
			if w.undone = w.undone || w.verdict == solve.Correct; w.wrong < 0 {
				w.wrong, w.slip, w.skill = i, j, p.Next(w.at).Skill()
			}
		case solve.Valid:
			if w.verdict == solve.Correct {
				continue // a check of the answer
			}
			if w.at = j.At; w.wrong < 0 {
				w.least = min(w.least, p.Effort(j.At))
			}
			if j.Partial && w.wrong < 0 {
				w.least = min(w.least, p.Effort(p.Beginning())/2)
			}
			if w.verdict == solve.Wrong {
				continue // it does not take the wrong line back
			}
		case solve.Correct:
		default:
			w.unsure = i
		}
		w.final, w.verdict = i, j.Verdict
	}
	return w
}

// judge is stricter than a conversation, where the tutor can ask again.
func (t *Task) judge(at solve.Position, line string) solve.Judgement {
	p := t.problem
	j, answer := p.Judge(at, line), p.Answer()
	if j.Verdict == solve.Wrong && strings.HasSuffix(line, "!") { // on paper it is a factorial
		j = p.Judge(at, "$"+line+"$")
	}
	// A line as long as the answer is meant as all of it, so parts found earlier cannot make it up.
	spans := expr.Scan(line, t.limits).Joined().Spans
	if last := len(spans) - 1; j.Verdict == solve.Correct && last >= 0 && spans[last].Node != nil && answer.Kind == expr.List &&
		len(spans[last].Node.Items()) >= len(answer.Items()) && p.Check(line) != solve.Correct {
		j.Verdict, j.At = solve.Wrong, at
	}
	if j.Verdict == solve.Unknown && len(spans) == 1 && isLike(spans[0].Node, answer) {
		if verdict, _ := solve.Compare(answer.String(), line, t.limits); verdict == solve.Wrong {
			j.Verdict = solve.Wrong
		}
	}
	return j
}

// isLike reports whether a line is the same sort of thing as an answer that is all numbers: one, a point, or a list.
func isLike(line, answer *expr.Node) bool {
	return line != nil && !line.HasKind(expr.Var) && !answer.HasKind(expr.Var) && !line.HasKind(expr.Relation) &&
		len(line.Items()) == len(answer.Items()) && line.HasKind(expr.Tuple) == answer.HasKind(expr.Tuple)
}

// calculatesAnswer finds a last line such as "8 ÷ 2 = 4", where a tutor would go on to ask for x.
func (t *Task) calculatesAnswer(line string) bool {
	spans := expr.Scan(line, t.limits).Spans
	if len(spans) != 1 || spans[0].Err != nil || !spans[0].Node.IsEquation() || spans[0].Node.HasKind(expr.Var) {
		return false
	}
	return t.problem.Check(spans[0].Node.Args[len(spans[0].Node.Args)-1].String()) == solve.Correct
}

// followsThrough reports whether a line of working is the only slip, and is soundly carried on.
func (t *Task) followsThrough(w walk, lines []string) bool {
	after := slices.Compact(slices.Clone(lines[w.wrong : w.final+1]))
	if len(after) < 2 || w.slip.Form != solve.Line || w.slip.Mistake == nil && w.wrong == 0 {
		return false
	}
	checked, err := solve.CheckWorking(after, t.limits)
	return err == nil && checked.FirstWrong < 0 && checked.FirstUnsure < 0
}

func (t *Task) byEngine(f *Finding, lines []string) {
	w, all := t.walk(lines), t.problem.Effort(t.problem.Beginning())
	share := float64(all-w.least) / float64(max(all, 1))
	f.verdict, f.Judge, f.Skill = w.verdict, Engine, t.Skill()
	if w.wrong >= 0 {
		remark := "It is the first that doesn't follow."
		if m := w.slip.Mistake; m != nil && t.isSafe(m.Remark, "", lines, false) {
			remark, f.Mistake = m.Remark, m.Name
		} else if len(lines) == 1 {
			remark = ""
		}
		if f.pointAt(w.wrong, remark); w.skill != "" {
			f.Skill = w.skill
		}
	}
	switch {
	case w.verdict == solve.Correct && w.wrong < 0:
		f.Score, f.Feedback = new(t.Max), "Correct."
	case w.verdict == solve.Correct:
		f.Score = t.partial(max(share, 0.5))
		f.Doubt(fmt.Sprintf("It ends on the right answer, but line %d does not hold.", w.wrong+1))
	case w.verdict == solve.Valid:
		f.Score, f.Feedback = t.partial(share), "What you have written is true, but it isn't finished. Read again what the question asks for."
	case w.verdict == solve.Wrong || w.wrong >= 0:
		if t.followsThrough(w, lines) {
			share = max(share, 1.0/3)
		}
		if f.verdict, f.Score = solve.Wrong, t.partial(share); w.unsure > w.wrong {
			f.Doubt(fmt.Sprintf("Meno could not check line %d.", w.unsure+1))
		} else if w.undone {
			f.Doubt("Its lines disagree about the answer, and the last may not be meant as it.")
		}
	case w.verdict == solve.Talk && givesUp(lines):
		f.verdict, f.Score, f.Feedback = solve.Wrong, new(0.0), "There is no answer here yet."
	default:
		f.verdict, f.Judge = solve.Unknown, Nobody
		f.Doubt("Meno could not read the final answer as maths that it can check.")
	}
	if t.Answer != "" && t.problem.Check(t.Answer) == solve.Wrong {
		f.Doubt("The key's answer differs from Meno's own, which was used.")
	}
}
