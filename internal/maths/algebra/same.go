package algebra

import (
	"meno/internal/maths/algebra/numeric"
	"meno/internal/maths/expr"
)

// Truth is an answer that may be missing.
type Truth uint8

// Yes means proved, or found to agree to more digits than the numbers involved
// could account for. No means shown by a counterexample.
const (
	Unknown Truth = iota
	Yes
	No
)

// Same reports whether two expressions have the same value wherever both have
// one, by either of the conventions that books follow.
func Same(a, b *expr.Node) Truth {
	return SameIf(a, b, EitherWay)
}

// SameIf is Same for the values that letters are assumed to take. Two expressions
// that never have a value together differ, unless neither ever has one.
func SameIf(a, b *expr.Node, assume Assume) Truth {
	if infinite(a) != 0 || infinite(b) != 0 {
		return holds(a, expr.Eq, b)
	}
	c := newCompiler()
	defer c.release()
	found := c.compare(a, b, assume)
	if found != numeric.Agree && found != numeric.Differ {
		found = c.compareAsCounts(a, b, assume, found)
	}
	switch found {
	case numeric.Agree:
		return Yes
	case numeric.Differ, numeric.OneSided:
		return No
	default:
		return Unknown
	}
}

// compare widens what the letters may be until the two sides have a value together.
func (c *compiler) compare(a, b *expr.Node, assume Assume) numeric.Finding {
	found := c.attempt(a, b, assume, plain)
	if found <= numeric.OneSided && c.sawI && c.rooted != 0 {
		found = max(found, c.attempt(a, b, assume, imaginary))
	}
	if found <= numeric.OneSided && assume == EitherWay && c.rooted&^c.barred != 0 {
		found = max(found, c.compare(a, b, AnyReal))
	}
	return found
}

func (c *compiler) attempt(a, b *expr.Node, assume Assume, how reading) numeric.Finding {
	c.restart()
	c.reading = how
	left, right := c.compile(a), c.compile(b)
	if c.err != nil {
		return numeric.Unsure
	}
	var positive numeric.Letters
	switch assume {
	case Positive:
		positive = ^positive
	case EitherWay:
		// What holds for all values holds for positive ones, so these stand for both
		// conventions. But whoever writes |x| does not take x to be positive.
		positive = c.rooted &^ c.barred
	}
	return c.Compare(left, right, positive)
}
