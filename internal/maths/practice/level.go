package practice

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"unicode"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
)

// sample is what a problem is compared by. More work alone does not make a
// problem hard: some of a skill's hardest are short, but need another rule.
type sample struct {
	level Level
	load  float64
	// traits are the rules of its working, the kinds of maths in it, and its words.
	traits map[string]bool
}

func sampleOf(p *solve.Problem, level Level) sample {
	s := sample{level, float64(load(p)), map[string]bool{}}
	for _, rule := range rules(p) {
		s.traits["rule "+rule] = true
	}
	for _, maths := range p.Maths() {
		for n := range maths.All() {
			kind := strconv.Itoa(int(n.Kind))
			if n.Kind == expr.Call || n.Kind == expr.Const {
				kind = n.Name
			}
			s.traits["kind "+kind] = true
		}
	}
	const shortestWord = 4
	for word := range strings.FieldsFuncSeq(strings.ToLower(p.Statement()), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if len(word) >= shortestWord {
			s.traits[word] = true
		}
	}
	return s
}

// distance adds the share of traits that two samples do not have in common to how far apart their loads are.
func (s sample) distance(other sample) float64 {
	shared := 0
	for trait := range s.traits {
		if other.traits[trait] {
			shared++
		}
	}
	const loadWeight = 0.5
	all := len(s.traits) + len(other.traits) - shared
	return 1 - float64(shared)/float64(all) + loadWeight*math.Abs(math.Log(s.load/other.load))
}

// levelOf is the level of the skill's own problem that is nearest to p.
func (s *Skill) levelOf(p *solve.Problem) Level {
	own, level, nearest := sampleOf(p, ""), Easy, math.Inf(1)
	for _, other := range s.samples() {
		if distance := own.distance(other); distance < nearest {
			level, nearest = other.level, distance
		}
	}
	return level
}

// drawSamples works a few problems of every shape that the skill has.
func (s *Skill) drawSamples() []sample {
	const draws = 4
	var samples []sample
	random := rand.New(rand.NewPCG(0, 0))
	for _, level := range Levels {
		for _, shape := range s.templates[level] {
			for range draws {
				text, _ := shape.draw(random) // a failed draw is empty, and so is not read
				if p, err := solve.Read(text, expr.DefaultLimits); err == nil {
					samples = append(samples, sampleOf(p, level))
				}
			}
		}
	}
	return samples
}
