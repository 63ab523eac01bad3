package numeric

import (
	"math"

	"meno/internal/maths/algebra/numeric/ball"
)

// MaxIndex is the highest index of a Root.
const MaxIndex = ball.MaxIndex

const (
	// margin is the bits by which a result must be nearer to zero than
	// anything that the numbers involved could account for.
	margin       = 128
	maxPrecision = 1 << 14
)

// run is the program's results at one point and one precision. A result that
// cannot be told from zero is taken as zero, and is noted in doubt.
type run struct {
	precision ball.Precision
	values    []ball.Ball // with no Mid where there is no value
	doubt     int         // all that was taken as zero is below 2^doubt
	tooBig    bool
	// What could make a true result small: the bits of the written numbers, and how far
	// the results lie from 1, at most and in all.
	written, farthest, distances int
}

// negligible is the exponent below which a result counts as zero. It is not a
// fixed tolerance: it falls with every digit written and every size met on the way.
func (r *run) negligible() int {
	return -(margin + r.written + len(r.values) + min(2*r.distances, 8*r.farthest))
}

// settle raises the precision until all that was taken as zero is negligible,
// and the results named have so many good bits.
func (p *Program) settle(at point, good int, results ...Ref) ([]ball.Ball, error) {
	precision := ball.Precision(min(2*margin+6*len(p.steps), 8*margin))
	for {
		r := p.run(at, precision)
		short := r.doubt - r.negligible()
		for _, result := range results {
			if !r.tooBig && r.values[result].Mid() != nil && !r.values[result].Exact() {
				short = max(short, good+r.values[result].Slack()-r.values[result].Size())
			}
		}
		switch {
		case short <= 0 && !r.tooBig:
			return r.values, nil
		case short <= 0 || precision == maxPrecision || p.Full():
			return nil, ErrTooBig
		}
		// A result that is small but not zero shows itself before the full precision is needed.
		precision = min(precision+max(ball.Precision(short+32), precision/2), 4*precision, maxPrecision)
	}
}

func (p *Program) run(at point, precision ball.Precision) *run {
	r := &run{precision: precision, values: make([]ball.Ball, 0, len(p.steps)), doubt: math.MinInt32 / 2}
	for _, s := range p.steps {
		if r.tooBig = !p.spend(s.cost(precision)); r.tooBig {
			break
		}
		var v ball.Ball
		switch {
		case s.op == number:
			v = p.numberBall(s)
			r.written += p.digits(s)
		case s.op == letter:
			v = precision.Quo(ball.Float(at[s.k].top), ball.Float(at[s.k].bottom))
		case r.values[s.a].Mid() != nil && r.values[s.b].Mid() != nil:
			v = r.apply(s, r.values[s.a], r.values[s.b])
		}
		if v.Mid() != nil {
			v = r.noted(v)
		}
		if r.tooBig {
			break
		}
		r.values = append(r.values, v)
	}
	return r
}

func (p *Program) numberBall(s step) ball.Ball {
	if s.k < 0 {
		return ball.Whole(p.long[-s.k-1])
	}
	return ball.Int(s.k)
}

// cost is about the nanoseconds that the step takes.
func (s step) cost(precision ball.Precision) int {
	words := int(precision)/64 + 1
	product := 400 + words*words/2
	switch s.op {
	case power, root:
		return 8 * bitLen(s.k) * product
	case pi, Exp, Ln, Sin, Cos, Atan:
		return (60 + 3*int(math.Sqrt(float64(precision)))) * product
	default:
		return product
	}
}

// noted takes account of a result's size, and gives zero in its place if it is blurred.
func (r *run) noted(v ball.Ball) ball.Ball {
	switch {
	case v.Blurred():
		r.doubt = max(r.doubt, v.Reach())
		return ball.Int(0)
	case v.TooBig():
		r.tooBig = true
	case v.Mid().Sign() != 0:
		distance := max(v.Size(), -v.Size())
		r.farthest, r.distances = max(r.farthest, distance), min(r.distances+distance, 8*ball.MaxSize)
	}
	return v
}

// apply gives the zero Ball if the step has no value.
func (r *run) apply(s step, a, b ball.Ball) ball.Ball {
	p, sign := r.precision, a.Mid().Sign()
	if sign < 0 && s.needsPositive() || sign == 0 && (s.op == Inv || s.op == Ln || s.op == power && s.k == 0) {
		return ball.Ball{}
	}
	switch s.op {
	case pi:
		return p.Pi()
	case add:
		return p.Add(a, b)
	case mul:
		return p.Mul(a, b)
	case power:
		return p.Pow(a, s.k)
	case root:
		return p.Root(a, s.k)
	case Neg:
		return a.Neg()
	case Inv:
		return p.Quo(ball.Int(1), a)
	case Abs:
		return a.Abs()
	case Floor:
		return r.floor(a)
	case Exp:
		return p.Exp(a)
	case Ln:
		return p.Ln(a)
	case Atan:
		return p.Atan(a)
	}
	sin, cos := p.SinCos(a)
	if s.op == Sin {
		return sin
	}
	return cos
}

func (r *run) floor(a ball.Ball) ball.Ball {
	nearest := a.Nearest()
	if r.noted(r.precision.Sub(a, nearest)).Mid().Sign() < 0 {
		return r.precision.Sub(nearest, ball.Int(1))
	}
	return nearest
}
