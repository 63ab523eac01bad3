package lesson

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"meno/internal/maths/expr"
	"meno/internal/tutor/key"
)

// stuckOnRoute climbs one rung of the hints on a key's step, passing over any that has nothing safe to say.
func (l *Lesson) stuckOnRoute(move Move, lead string) Move {
	if l.Stuck++; l.Stuck < patience {
		return asking(move, lead, l.routeQuestion())
	}
	for level := l.Hint + 1; level <= stepDone && l.Offered == 0; level++ {
		hint := l.routeHint(level)
		if hint == "" {
			continue
		}
		l.Hint, move.Hint = level, level
		if level < workedExample {
			move.HintText = hint
		} else {
			move.Wordable = false
		}
		if l.problem != nil {
			return asking(move, say(lead, hint), l.step().Question())
		}
		return asking(move, say(lead, hint), l.routeQuestion())
	}
	return l.offer(move, lead)
}

func (l *Lesson) routeHint(level int) string {
	switch step := l.key.Steps[l.current()]; {
	case l.asksFormula() && level == nudge:
		return "Think of a rule that links what you are given with what you have to find."
	case l.asksFormula():
		l.Route.PastFormula = true
		formula, err := expr.Parse(l.key.Formula, l.limits)
		if err != nil || l.fromKey(maths(formula)) == "" {
			return l.routeHint(level)
		}
		return "The formula is " + maths(formula) + "."
	case level == nudge && l.key.Argument:
		return "Write down what you are given, and what each word in it means."
	case level == nudge:
		return cmp.Or(l.numbersHint(), stages[stageCalculation].hints[0])
	case level == method && l.key.Argument:
		return l.keyHint(step)
	case level == method:
		return cmp.Or(l.keyHint(step), stages[stageCalculation].hints[1])
	case level == workedExample:
		return l.storyExample(step)
	default:
		return l.doRouteStep(step)
	}
}

// keyHint is the step's own hint as a sentence, unless it gives something away.
func (l *Lesson) keyHint(step key.Step) string {
	hint := l.fromKey(step.Hint)
	if hint == "" || l.key.Argument && l.key.Names(hint) || strings.HasSuffix(hint, "?") {
		return ""
	}
	return sentence(hint)
}

func sentence(text string) string { return strings.TrimRight(text, ".!:; ") + "." }

// numbersHint points at the numbers that the step needs.
func (l *Lesson) numbersHint() string {
	var names []string
	for _, n := range l.stepNumbers() {
		if !l.isKnown(n) {
			return ""
		}
		names = append(names, maths(n))
	}
	if len(names) < 2 {
		return ""
	}
	return l.fromKey("This step uses " + strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1] + ".")
}

// stories hold a small story for each operation, about a larger and a smaller number.
var stories = map[expr.Kind]string{
	expr.Add: "One shelf has %d books and another has %d. Putting them together is adding:",
	expr.Sub: "A box has %d eggs, and %d are used. Finding what is left, or how many more, is subtracting:",
	expr.Mul: "There are %d bags with %d apples in each. Equal groups mean multiplying:",
	expr.Div: "%d stickers are shared equally among %d friends. Sharing is dividing:",
}

// storyExample shows the step's operation in another story, drawing again while the guard objects.
func (l *Lesson) storyExample(step key.Step) string {
	n, err := expr.Parse(step.Expression, l.limits)
	if err != nil || l.key.Argument {
		return ""
	}
	kind := n.Kind
	if kind == expr.Frac {
		kind = expr.Div
	}
	const draws = 20
	for range draws {
		small := 2 + l.random.Int64N(7)
		large := small * (2 + l.random.Int64N(3))
		example := expr.New(kind, expr.Int(large), expr.Int(small))
		work := key.Work(example.String(), l.limits)
		if stories[kind] == "" || work == nil {
			break
		}
		line := expr.Relate(example, expr.Eq, work.Answer())
		text := fmt.Sprintf("Here is one like it.\n"+stories[kind]+" %s.\nNow back to yours.", large, small, maths(line))
		if !slices.ContainsFunc(key.Numbers(line), l.isAhead) && !l.Guard().Check(text).Blocked {
			return text
		}
	}
	return ""
}

// doRouteStep does a step for the learner. One that gives the answer is only set up, and left to them to work out.
func (l *Lesson) doRouteStep(step key.Step) string {
	i := l.current()
	final := slices.Contains(l.key.Parts(l.limits), i)
	if l.key.Argument {
		done := "I'll do this step with you. " + sentence(Printable(step.Result))
		if final || l.key.Names(done) || l.Guard().Check(done).Blocked {
			return ""
		}
		l.reach(i)
		return done
	}
	work := key.Work(step.Expression, l.limits)
	if work == nil || slices.ContainsFunc(key.Numbers(work.Start), l.isAhead) {
		return ""
	}
	line := work.Answer()
	if work.Start.Kind != expr.Relation {
		line = expr.Relate(work.Start, expr.Eq, line)
	}
	if done := "I'll do this step with you: " + maths(line) + "."; !final && !l.Guard().Check(done).Blocked {
		l.reach(i)
		l.keepResult(work.Answer())
		l.keepLine(line.String())
		return done
	}
	if l.Guard().Check("What is " + maths(work.Start) + "?").Blocked {
		return ""
	}
	l.Route.Ladder = Ladder{Stuck: l.Stuck, Hint: stepDone}
	l.openCalculation(work)
	l.Story.Fits, l.Story.Counts = true, true
	return "I'll set this step up with you: " + maths(work.Start) + "."
}
