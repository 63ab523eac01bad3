package difficulty

import (
	"cmp"
	"math"
	"slices"

	"meno/internal/maths/practice"
)

const (
	levels = 3
	inputs = 11
)

type vector = [inputs]float64

// Model is a multinomial logistic regression. It is stored as JSON, so its inputs keep their order.
type Model struct {
	Mean    vector         `json:"mean"`
	Spread  vector         `json:"spread"`
	Weights [levels]vector `json:"weights"`
}

// vector takes logarithms, so that one huge problem does not set the scale. Its first input is the bias.
func (f Features) vector() vector {
	log := func(n int) float64 { return math.Log1p(float64(max(n, 0))) }
	is := map[bool]float64{true: 1}
	return vector{
		1, log(f.Words), log(f.Numbers), log(f.Steps), log(f.Size), log(f.Untidiness), log(f.SkillDepth),
		is[f.Story], is[f.Rules == practice.Easy], is[f.Rules == practice.Medium], is[f.Rules == practice.Hard],
	}
}

func (m *Model) standardise(x vector) vector {
	for i := 1; i < inputs; i++ {
		x[i] = (x[i] - m.Mean[i]) / cmp.Or(m.Spread[i], 1)
	}
	return x
}

func (m *Model) chances(x vector) (p [levels]float64) {
	for level, weights := range m.Weights {
		for i, weight := range weights {
			p[level] += weight * x[i]
		}
	}
	highest, total := slices.Max(p[:]), 0.0
	for level := range p {
		p[level] = math.Exp(p[level] - highest)
		total += p[level]
	}
	for level := range p {
		p[level] /= total
	}
	return p
}

// Rate gives a problem's likeliest level.
func (m *Model) Rate(f Features) practice.Level {
	p := m.chances(m.standardise(f.vector()))
	return practice.Levels[max(0, slices.Index(p[:], slices.Max(p[:])))]
}

// fit runs gradient descent on the whole set, with a little decay. The loss is convex, so it needs no seed.
func fit(examples []Example) *Model {
	const rounds, rate, decay = 400, 0.3, 0.003
	m, n := &Model{}, float64(len(examples))
	xs, labels := make([]vector, len(examples)), make([]int, len(examples))
	for row, e := range examples {
		xs[row], labels[row] = e.Features.vector(), slices.Index(practice.Levels, e.Label())
	}
	for i := range inputs {
		var sum, squares float64
		for _, x := range xs {
			sum, squares = sum+x[i], squares+x[i]*x[i]
		}
		// An input that never varies would otherwise be scaled by its rounding error.
		m.Mean[i], m.Spread[i] = sum/n, max(0.05, math.Sqrt(max(0, squares/n-sum*sum/n/n)))
	}
	for row := range xs {
		xs[row] = m.standardise(xs[row])
	}
	for range rounds {
		gradient := m.gradient(xs, labels)
		for level := range levels {
			for i := range inputs {
				m.Weights[level][i] -= rate * (gradient[level][i]/n + decay*m.Weights[level][i])
			}
		}
	}
	return m
}

func (m *Model) gradient(xs []vector, labels []int) (gradient [levels]vector) {
	for row, x := range xs {
		errs := m.chances(x)
		errs[labels[row]]--
		for level, err := range errs {
			for i := range x {
				gradient[level][i] += err * x[i]
			}
		}
	}
	return gradient
}
