// Package numeric finds out what real formulas are worth, and whether two agree.
// A formula is a Program of a few kinds of step, which can be run in three ways:
// modulo large primes, in floating point with error bounds, and in ball
// arithmetic at whatever precision the sizes involved call for.
package numeric

import (
	"errors"
	"math/big"
	"slices"
)

// Why a value could not be had.
var (
	ErrUndefined = errors.New("it has no value")
	ErrTooBig    = errors.New("it is too big to work out")
)

// Op is a kind of step.
type Op uint8

// The steps that Apply takes are those from Neg on.
const (
	number Op = iota
	letter
	pi
	add
	mul
	power
	root
	Neg
	Inv
	Abs
	Floor
	Exp
	Ln
	Sin
	Cos
	Atan
)

// Ref names the result of a step.
type Ref int32

// Letters is a set of a program's letters, a bit for each.
type Letters uint32

type step struct {
	op   Op
	a, b Ref // the same step twice if there is one operand, and zero if there is none
	uses Letters
	k    int64 // a number, the place of a letter or of a long number, an exponent or an index
}

// Zero is the first step of every program.
const Zero Ref = 0

// Program is a list of steps, each on the results of earlier ones.
type Program struct {
	steps   []step
	letters []string
	long    []*big.Int // a number step with k < 0 stands for long[-k-1]
	// seed is a hash of the steps. Sample points come from it, so they are the
	// same in every run, and yet no formula can be written to fit them.
	seed random
	// spent counts work, in units of about a nanosecond. Parts of a program share it.
	spent *int64
}

// The bounds on a program, past which nothing is decided.
const (
	maxSteps   = 1 << 15
	maxLetters = 32
	maxWork    = 100e6
)

// Reset makes p ready for use, with a whole budget of work.
func (p *Program) Reset() {
	if p.spent == nil {
		p.spent = new(int64)
	}
	*p.spent = 0
	p.Clear()
}

// Clear makes p the program of Zero alone. It keeps its memory, and the count of work spent.
func (p *Program) Clear() {
	*p = Program{steps: append(p.steps[:0], step{}), letters: p.letters[:0], spent: p.spent}
}

// Full reports whether the program has outgrown its bounds.
func (p *Program) Full() bool {
	return len(p.steps) > maxSteps || len(p.letters) > maxLetters || *p.spent > maxWork
}

// spend counts work that is about to be done, and reports whether it may be.
func (p *Program) spend(work int) bool {
	*p.spent += int64(work)
	return *p.spent <= maxWork
}

func (p *Program) emit(op Op, a, b Ref, k int64) Ref {
	p.seed.absorb(uint64(k) ^ uint64(op)<<56 ^ uint64(a)<<40 ^ uint64(b)<<24) //nolint:gosec // any bits will do for a hash
	p.steps = append(p.steps, step{op, a, b, p.steps[a].uses | p.steps[b].uses, k})
	return Ref(len(p.steps) - 1) //nolint:gosec // Full stops a program long before it overflows
}

// Int is a whole number that is not negative.
func (p *Program) Int(k int64) Ref { return p.emit(number, Zero, Zero, k) }

// Whole is a whole number of any size and sign.
func (p *Program) Whole(i *big.Int) Ref {
	const exactInFloat = 53
	if i.Sign() < 0 {
		return p.Apply(Neg, p.Whole(new(big.Int).Neg(i)))
	}
	if i.BitLen() <= exactInFloat {
		return p.Int(i.Int64())
	}
	for _, word := range i.Bits() {
		p.seed.absorb(uint64(word))
	}
	p.long = append(p.long, i)
	return p.emit(number, Zero, Zero, -int64(len(p.long)))
}

// Rat is a rational number.
func (p *Program) Rat(v *big.Rat) Ref {
	if v.IsInt() {
		return p.Whole(v.Num())
	}
	return p.Div(p.Whole(v.Num()), p.Whole(v.Denom()))
}

// Letter is a real variable.
func (p *Program) Letter(name string) Ref {
	place := slices.Index(p.letters, name)
	if place < 0 {
		place, p.letters = len(p.letters), append(p.letters, name)
	}
	r := p.emit(letter, Zero, Zero, int64(place))
	p.steps[r].uses = 1 << place
	return r
}

// Uses gives the letters on which a result depends.
func (p *Program) Uses(r Ref) Letters { return p.steps[r].uses }

// Pi is π.
func (p *Program) Pi() Ref { return p.emit(pi, Zero, Zero, 0) }

// Add is a + b.
func (p *Program) Add(a, b Ref) Ref { return p.emit(add, a, b, 0) }

// Sub is a - b.
func (p *Program) Sub(a, b Ref) Ref { return p.Add(a, p.Apply(Neg, b)) }

// Mul is a × b.
func (p *Program) Mul(a, b Ref) Ref { return p.emit(mul, a, b, 0) }

// Div is a ÷ b.
func (p *Program) Div(a, b Ref) Ref { return p.Mul(a, p.Apply(Inv, b)) }

// Power is a to a whole power. 0^0 has no value.
func (p *Program) Power(a Ref, k int64) Ref {
	if k < 0 {
		a, k = p.Apply(Inv, a), -k
	}
	return p.emit(power, a, a, k)
}

// Root is the real root of an index from 2 to MaxIndex. An even root of a negative has no value.
func (p *Program) Root(a Ref, index int64) Ref { return p.emit(root, a, a, index) }

// Apply is a function of one argument.
func (p *Program) Apply(op Op, a Ref) Ref { return p.emit(op, a, a, 0) }

// part is the program of the steps that one result needs. That result is its last step.
func (p *Program) part(r Ref) *Program {
	p.spend(10 * int(r))
	moved := make([]Ref, r+1)
	moved[r] = 1
	for i := r; i > Zero; i-- {
		if s := p.steps[i]; moved[i] != Zero {
			moved[s.a], moved[s.b] = 1, 1
		}
	}
	moved[Zero] = Zero
	q, last := &Program{steps: []step{{}}, letters: p.letters, long: p.long, spent: p.spent}, Zero
	for i, s := range p.steps[:r+1] {
		if moved[i] != Zero {
			last++
			s.a, s.b, moved[i] = moved[s.a], moved[s.b], last
			q.steps = append(q.steps, s)
		}
	}
	return q
}

// digits is the length in bits of a number step.
func (p *Program) digits(s step) int {
	if s.k < 0 {
		return p.long[-s.k-1].BitLen()
	}
	return bitLen(s.k)
}
