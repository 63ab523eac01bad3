package author

import (
	"fmt"
	"slices"
	"strings"

	"meno/internal/peer/exercise"
	"meno/internal/peer/program"
)

// peer is asked for as a program that works and the slips to make in it, so that mending them all must lead back to it.
type peer struct {
	Code       code       `json:"working_program" jsonschema:"one line of Python in each string, with its indent"`
	Knowledge  []string   `json:"right_beliefs" maxItems:"5"`
	Slips      []slip     `json:"misconceptions" maxItems:"3"`
	ExtraTests []testCase `json:"extra_tests,omitempty" maxItems:"6"`
}

type slip struct {
	Belief  string `json:"belief"`
	Mended  code   `json:"right_lines" jsonschema:"whole lines, copied from working_program"`
	Faulty  code   `json:"wrong_lines" jsonschema:"what stands in their place"`
	Mistake string `json:"mistake" jsonschema:"a few words for the teacher"`
	Concept string `json:"concept"`
}

// places lists where a run of lines starts in a program.
func places(all, run []string) (starts []int) {
	for at := 0; len(run) > 0 && at+len(run) <= len(all); at++ {
		if slices.Equal(all[at:at+len(run)], run) {
			starts = append(starts, at)
		}
	}
	return starts
}

func (p peer) check(s solution) flaws {
	working := p.Code.lines()
	found := slices.Concat(checkImports("working_program", p.Code.String()), checkInputs(p.ExtraTests))
	found.unless(!program.Same(p.Code.String(), s.Code.String()), "working_program is the reference solution, which is secret. Give it names and an order of its own.")
	found.unless(len(p.Slips) > 0, "Give at least one misconception.")
	found.unless(len(lines(p.Knowledge)) > 0, "Give at least one right belief, so that the wrong ones do not stand out.")
	beliefs, changed := lines(p.Knowledge), map[int]bool{}
	for i, slip := range p.Slips {
		found = append(found, checkImports(fmt.Sprintf("Misconception %d", i+1), slip.Faulty.String())...)
		found.unless(line(slip.Belief) != "" && !slices.Contains(beliefs, line(slip.Belief)), "Misconception %d needs a belief of its own.", i+1)
		beliefs = append(beliefs, line(slip.Belief))
		found.unless(slip.Faulty.String() != "" && !program.Same(slip.Faulty.String(), slip.Mended.String()),
			"Misconception %d's wrong_lines must be code that differs from its right_lines.", i+1)
		starts := places(working, slip.Mended.lines())
		found.unless(len(starts) == 1, "Misconception %d's right_lines stand %d times in working_program. They must stand once, as whole lines with their indent.", i+1, len(starts))
		if len(starts) == 1 {
			apart := true
			for offset := range slip.Mended.lines() {
				apart, changed[starts[0]+offset] = apart && !changed[starts[0]+offset], true
			}
			found.unless(apart, "Misconception %d changes a line that an earlier one changes. Split that line in two.", i+1)
		}
	}
	return found
}

// starter makes every slip in a peer that has passed its check. It also says where each slip's lines then start.
func (p peer) starter() (faulty []string, starts []int) {
	working, starts := p.Code.lines(), make([]int, len(p.Slips))
	for at := 0; at < len(working); {
		i := slices.IndexFunc(p.Slips, func(s slip) bool { return slices.Contains(places(working, s.Mended.lines()), at) })
		if i < 0 {
			faulty, at = append(faulty, working[at]), at+1
			continue
		}
		starts[i] = len(faulty)
		faulty, at = append(faulty, p.Slips[i].Faulty.lines()...), at+len(p.Slips[i].Mended.lines())
	}
	return faulty, starts
}

// diff has as much context as it takes to fit the starter in one place only.
func (s slip) diff(starter []string, at int) string {
	var diff strings.Builder
	end := at + len(s.Faulty.lines())
	from, to := at, end
	for len(places(starter, starter[from:to])) > 1 {
		from, to = max(from-1, 0), min(to+1, len(starter))
	}
	for i, run := range [][]string{starter[from:at], s.Faulty.lines(), s.Mended.lines(), starter[end:to]} {
		for _, l := range run {
			diff.WriteString(" -+ "[i:i+1] + l + "\n")
		}
	}
	return exercise.Fenced("diff", diff.String())
}

func (p peer) brief() string {
	starter, starts := p.starter()
	var brief strings.Builder
	brief.WriteString(section("Pip's program", fenced("python", starter)))
	for i, s := range p.Slips {
		brief.WriteString(section(fmt.Sprintf("Misconception %d", i+1), "Pip believes: "+line(s.Belief)+"\n\n"+s.diff(starter, starts[i])))
	}
	return brief.String()
}
