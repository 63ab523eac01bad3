package numeric

import (
	"math"
	"math/big"
)

// fraction is the value of a letter: exactly top ÷ bottom.
type fraction struct{ top, bottom float64 }

// point gives each letter its value.
type point []fraction

// estimate is a number that lies within slack of mid. The slack is infinite, or
// not a number, if floating point cannot tell whether there is a value at all.
type estimate struct{ mid, slack float64 }

// noValue is the estimate of what certainly has none.
func noValue() estimate { return estimate{math.NaN(), -1} }

func (e estimate) missing() bool { return e.slack < 0 }

func (e estimate) exists() bool { return e.slack >= 0 && e.slack <= math.MaxFloat64 }

// clear reports whether the number is within half of mid, and so has its sign.
func (e estimate) clear() bool { return math.Abs(e.mid) > 2*e.slack }

// The bounds on error, each far above what it has to cover.
const (
	roundingError = 0x1p-50 // relative, of arithmetic
	libraryError  = 0x1p-40 // relative, of package math
	underflow     = 1e-290
)

func near(mid, slack, relative float64) estimate {
	return estimate{mid, (slack+math.Abs(mid)*relative)*(1+libraryError) + underflow}
}

// estimates runs the program in floating point, and appends each step's result to values.
func (p *Program) estimates(values []estimate, at point) []estimate {
	p.spend(50 * len(p.steps))
	for _, s := range p.steps {
		var v estimate
		switch {
		case s.op == number && s.k >= 0:
			v.mid = float64(s.k)
		case s.op == number:
			mid, _ := new(big.Float).SetInt(p.long[-s.k-1]).Float64()
			v = near(mid, 0, roundingError)
		case s.op == letter:
			v = near(at[s.k].top/at[s.k].bottom, 0, roundingError)
		case values[s.a].missing() || values[s.b].missing():
			v = noValue()
		default:
			v = s.estimate(values[s.a], values[s.b])
		}
		values = append(values, v)
	}
	return values
}

func (s step) estimate(a, b estimate) estimate {
	switch s.op {
	case pi:
		return near(math.Pi, 0, roundingError)
	case add:
		return near(a.mid+b.mid, a.slack+b.slack, roundingError)
	case mul:
		return near(a.mid*b.mid, math.Abs(a.mid)*b.slack+math.Abs(b.mid)*a.slack+a.slack*b.slack, roundingError)
	case Neg:
		return estimate{-a.mid, a.slack}
	case Abs:
		return estimate{math.Abs(a.mid), a.slack}
	case Floor:
		return estimate{math.Floor(a.mid), math.Floor(a.mid+2*a.slack) - math.Floor(a.mid-2*a.slack) + math.Floor(a.slack)}
	case Exp:
		mid := math.Exp(a.mid)
		return near(mid, (mid+underflow)*math.Expm1(a.slack), libraryError)
	case Sin:
		return near(math.Sin(a.mid), a.slack+libraryError*(1+math.Abs(a.mid)), 0)
	case Cos:
		return near(math.Cos(a.mid), a.slack+libraryError*(1+math.Abs(a.mid)), 0)
	case Atan:
		return near(math.Atan(a.mid), a.slack, libraryError)
	default:
		return s.estimateOffZero(a)
	}
}

// estimateOffZero takes the steps whose error is bounded only away from zero.
func (s step) estimateOffZero(a estimate) estimate {
	relative, k := math.Inf(1), float64(s.k)
	if a.clear() {
		relative = 2 * a.slack / math.Abs(a.mid)
	}
	switch {
	case s.op == Inv:
		return near(1/a.mid, 0, relative+roundingError)
	case s.op == power:
		if relative = (k + 1) * (relative + 4*roundingError); relative > 1 {
			relative = math.Inf(1)
		}
		return near(math.Pow(a.mid, k), 0, relative)
	case s.needsPositive() && a.mid < 0 && a.clear():
		return noValue()
	case s.op == Ln:
		return near(math.Log(a.mid), relative, libraryError)
	case s.k == 2:
		return near(math.Sqrt(a.mid), 0, relative+roundingError)
	default:
		return near(math.Copysign(math.Pow(math.Abs(a.mid), 1/k), a.mid), 0, relative+libraryError)
	}
}

// needsPositive reports whether the step has no value for a negative.
func (s step) needsPositive() bool { return s.op == Ln || s.op == root && s.k%2 == 0 }
