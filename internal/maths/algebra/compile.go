package algebra

import (
	"errors"
	"sync"

	"meno/internal/maths/algebra/numeric"
	"meno/internal/maths/expr"
)

// compiler turns expressions into the few real steps that package numeric knows.
// After its first error it only gives zeros.
type compiler struct {
	numeric.Program
	exact   calculator
	err     error
	reading reading
	rooted  numeric.Letters // those under a root, a fractional power or a logarithm
	barred  numeric.Letters // those in an absolute value, a max or a min
	sawI    bool
}

// reading is a way of taking what has no real value as it stands.
type reading uint8

const (
	plain     reading = iota
	imaginary         // the square root of a negative is imaginary even if it holds letters
	opaque            // what counts with a letter, such as n!, is a new letter
)

// A comparison takes microseconds, of which fresh memory would be the most.
var compilers = sync.Pool{New: func() any { return new(compiler) }}

func newCompiler() *compiler {
	c := compilers.Get().(*compiler)
	c.Reset()
	*c = compiler{Program: c.Program, exact: *sized(MaxDigits)}
	return c
}

// restart begins another program, with what is left of the budgets of work.
func (c *compiler) restart() {
	c.Clear()
	*c = compiler{Program: c.Program, exact: c.exact}
}

func (c *compiler) release() { compilers.Put(c) }

func realPair(r numeric.Ref) numeric.Pair { return numeric.Pair{Re: r} }

// fail gives up, unless the part merely has no value, which a program can say.
func (c *compiler) fail(err error) numeric.Pair {
	if errors.Is(err, ErrUndefined) {
		return realPair(c.Apply(numeric.Inv, numeric.Zero))
	}
	if c.err == nil {
		c.err = err
	}
	return numeric.Pair{}
}

func (c *compiler) compile(n *expr.Node) numeric.Pair {
	if c.err != nil || c.Full() {
		return c.fail(ErrTooBig)
	}
	switch n.Kind {
	case expr.Num:
		return realPair(c.Rat(n.Val))
	case expr.Var:
		return realPair(c.Letter(n.Name))
	case expr.Const:
		return c.constant(n.Name)
	case expr.Neg:
		return c.negated(c.compile(n.Args[0]))
	case expr.Add:
		return c.sum(c.compile(n.Args[0]), c.compile(n.Args[1]))
	case expr.Sub:
		return c.sum(c.compile(n.Args[0]), c.negated(c.compile(n.Args[1])))
	case expr.Mul:
		return c.product(c.compile(n.Args[0]), c.compile(n.Args[1]))
	case expr.Div, expr.Frac:
		return c.product(c.compile(n.Args[0]), c.reciprocal(c.compile(n.Args[1])))
	case expr.Mixed:
		return c.compile(expr.New(expr.Add, n.Args[0], expr.New(expr.Frac, n.Args[1:]...)))
	case expr.Percent:
		return c.scaled(c.compile(n.Args[0]), c.Apply(numeric.Inv, c.Int(100)))
	case expr.Degrees:
		return c.scaled(c.compile(n.Args[0]), c.Div(c.Pi(), c.Int(180)))
	case expr.Abs:
		return realPair(c.abs(c.compile(n.Args[0])))
	case expr.Pow:
		return c.power(n.Args[0], n.Args[1])
	case expr.Root:
		return c.radical(n.Args[0], n.Args[1])
	case expr.Call:
		return c.call(n)
	case expr.Factorial:
		return c.counted(n)
	default:
		return c.unfolded(n)
	}
}

func (c *compiler) constant(name string) numeric.Pair {
	switch name {
	case expr.Pi.Name:
		return realPair(c.Pi())
	case expr.E.Name:
		return realPair(c.Apply(numeric.Exp, c.Int(1)))
	case expr.I.Name:
		c.sawI = true
		return numeric.Pair{Im: c.Int(1)}
	default:
		return c.fail(ErrBeyond)
	}
}

// counted takes what only exact arithmetic can work out, such as a factorial.
func (c *compiler) counted(n *expr.Node) numeric.Pair {
	switch v, err := c.exact.value(n); {
	case err == nil:
		return realPair(c.Rat(v))
	case errors.Is(err, ErrBeyond):
		return c.unfolded(n)
	default:
		return c.fail(err)
	}
}

func (c *compiler) unfolded(n *expr.Node) numeric.Pair {
	written, err := c.exact.unfold(n)
	if c.reading == opaque && errors.Is(err, ErrBeyond) && (counts(n) || n.Kind == expr.Series) {
		return realPair(c.Letter(n.String()))
	}
	if err != nil {
		return c.fail(err)
	}
	return c.compile(written)
}

// real gives a number that has to be real. It may have been reached through complex ones.
func (c *compiler) real(z numeric.Pair) numeric.Ref {
	if z = c.settled(z); z.Im != numeric.Zero {
		return c.fail(ErrBeyond).Re
	}
	return z.Re
}

// settled drops an imaginary part that is a constant zero.
func (c *compiler) settled(z numeric.Pair) numeric.Pair {
	if sign, sure := c.sign(z.Im); sure && sign == 0 {
		z.Im = numeric.Zero
	}
	return z
}

// sign is sure only of a constant that has a value.
func (c *compiler) sign(r numeric.Ref) (sign int, sure bool) {
	if c.Uses(r) != 0 {
		return 0, false
	}
	sign, err := c.Sign(r)
	return sign, err == nil
}
