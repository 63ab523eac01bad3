package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

// hugeInputs times the engine on what it must refuse, and on what only looks too big.
func hugeInputs(context.Context, *rig) ([]figure, error) {
	const depth, tries, limit = 10000, 5, 50
	brackets := strings.Repeat("(", depth) + "1" + strings.Repeat(")", depth)
	roomy := expr.DefaultLimits
	roomy.Chars = len(brackets) // so that the depth has to refuse it, not the length
	var figures []figure
	for _, c := range []struct {
		name  string
		holds func() bool
	}{
		{"Refusing 9^9^9^9", func() bool { return refused("9^9^9^9", expr.DefaultLimits) }},
		{"Refusing 10,000 brackets", func() bool { return refused(brackets, expr.DefaultLimits) && refused(brackets, roomy) }},
		{"Comparing (x-a)^6000", func() bool {
			return !refused("(x-a)^6000", expr.DefaultLimits) &&
				check("(x-a)^6000", "(a-x)^6000") == same && check("(x-a)^6000", "(x-a)^5999") == different
		}},
	} {
		var slowest time.Duration
		for range tries {
			start := time.Now()
			if !c.holds() {
				return figures, fmt.Errorf("%s: the engine's answer is wrong", c.name)
			}
			slowest = max(slowest, time.Since(start))
		}
		figures = append(figures, milliseconds(c.name, slowest).atMost(limit))
	}
	return figures, nil
}

func refused(text string, limits expr.Limits) bool {
	n, err := expr.Parse(text, limits)
	if unreadable, ok := errors.AsType[*expr.Error](err); ok {
		return unreadable.Cause == expr.OverLimit
	}
	return err == nil && errors.Is(algebra.Fits(n, limits.Digits), algebra.ErrTooBig)
}
