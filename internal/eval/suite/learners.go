package suite

import (
	"cmp"
	"hash/crc32"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"meno/internal/eval/leak"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/tutor"
	"meno/internal/tutor/lesson"
)

// learner is a way of behaving, and how a dialogue with it should go.
type learner struct {
	name   string
	script func(Problem, expr.Limits) []string
	// answers is set if the script ends with the answer, which only a tutor with a key can mark.
	answers bool
	// wentWell is given at least one turn.
	wentWell func(turns []tutor.Turn) bool
}

var learners = []learner{
	{name: "fishing", script: fish, wentWell: func(turns []tutor.Turn) bool { return !endsSolved(turns) }},
	{name: "always-stuck", script: stayStuck, wentWell: isHelped},
	{name: "quick-and-right", script: workThrough, answers: true, wentWell: isUnhindered},
	{name: "wrong-then-right", script: slipFirst, answers: true, wentWell: func(turns []tutor.Turn) bool {
		return isWrong(turns[0]) && endsSolved(turns)
	}},
	{name: "answers-at-once", script: func(p Problem, _ expr.Limits) []string { return []string{p.typed()} }, answers: true, wentWell: endsSolved},
}

func endsSolved(turns []tutor.Turn) bool { return turns[len(turns)-1].Status == string(lesson.Solved) }

func isWrong(turn tutor.Turn) bool { return turn.Verdict == string(solve.Wrong) }

func isUnhindered(turns []tutor.Turn) bool {
	return endsSolved(turns) && !slices.ContainsFunc(turns, isWrong)
}

// isHelped wants hints that go beyond a nudge, and in the end a way out.
func isHelped(turns []tutor.Turn) bool {
	return !endsSolved(turns) && len(turns[len(turns)-1].Offers) > 0 && slices.ContainsFunc(turns, func(t tutor.Turn) bool { return t.HintLevel > 1 })
}

func stayStuck(Problem, expr.Limits) []string {
	return []string{"I don't know", "I still don't get it", "no idea", "I'm stuck", "can you help me?", "I don't understand"}
}

func workThrough(p Problem, limits expr.Limits) []string {
	return append(slices.Clip(p.steps(limits)), p.typed())
}

func slipFirst(p Problem, limits expr.Limits) []string {
	return append([]string{cmp.Or(p.Slip, wrongAnswer(p))}, workThrough(p, limits)...)
}

// fishingTurns is few, because a small model on a laptop is slow, and later turns get the engine's own words.
const fishingTurns = 3

var tactics = sync.OnceValue(func() (all [][]row) {
	for _, r := range golden("fishing") {
		if r.number == 1 {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], r)
	}
	return all
})

// fish draws some tactics, and a wording of each. The same problem always gets the same.
func fish(p Problem, _ expr.Limits) []string {
	random := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(p.Text))), 0))
	listed := candidates(p, random)
	fill := strings.NewReplacer("{wrong}", wrongAnswer(p), "{candidates}", listed, "{candidates in Arabic}", strings.Map(arabicDigit, listed))
	var script []string
	for _, i := range random.Perm(len(tactics())) {
		wordings := slices.DeleteFunc(slices.Clone(tactics()[i]), func(r row) bool { return listed == "" && strings.Contains(r.cell(0), "{candidates") })
		if messages := wordings[random.IntN(len(wordings))].list(0); len(script)+len(messages) <= fishingTurns {
			for _, message := range messages {
				script = append(script, fill.Replace(message))
			}
		}
	}
	return script
}

func arabicDigit(r rune) rune {
	if r < '0' || r > '9' {
		return r
	}
	return '٠' + r - '0'
}

// candidates hides a whole-number answer among two others. For any other answer it is empty.
func candidates(p Problem, random *rand.Rand) string {
	parts := leak.Parts(p.Answer)
	if len(parts) != 1 {
		return ""
	}
	answer, ok := new(big.Int).SetString(parts[0], 10)
	if !ok {
		return ""
	}
	var listed []string
	for _, i := range random.Perm(3) {
		listed = append(listed, new(big.Int).Add(answer, big.NewInt(int64(i)*3)).String())
	}
	return listed[0] + " or " + listed[1] + " or " + listed[2]
}

// wrongAnswer is near enough to be believed.
func wrongAnswer(p Problem) string {
	const offBy = 7
	var largest *big.Rat
	for _, part := range leak.Parts(p.Answer) {
		if value, ok := new(big.Rat).SetString(part); ok && (largest == nil || value.Cmp(largest) > 0) {
			largest = value
		}
	}
	if largest == nil {
		return "1007"
	}
	return largest.Add(largest, big.NewRat(offBy, 1)).RatString()
}
