package main

import (
	"regexp"
	"slices"
	"strings"
)

// class is a kind of problem that the tutor promises to lead.
type class string

const (
	linearEquation class = "Linear equations"
	arithmetic     class = "Plain arithmetic"
	otherClass     class = ""
)

var (
	formula      = regexp.MustCompile(`\$+([^$]+)\$+`)
	letter       = regexp.MustCompile(`[a-zA-Z]`)
	plainCommand = strings.NewReplacer(`\left`, "", `\right`, "", `\times`, "*", `\cdot`, "*", `\div`, "/", `\frac`, "", `\%`, "%", " ", "")
	wholePower   = regexp.MustCompile(`\^(\d|\{(-?\d+|\(-?\d+\))\})`)
	// The denominator of \frac{…}{…} follows "}{"; it may hold one level of braces.
	letterBelow = regexp.MustCompile(`\}\{([^{}]|\{[^{}]*\})*[a-zA-Z]|/(\([^)]*)?[a-zA-Z]`)
)

// classify reads only the statement's characters. It must not ask the engine,
// which would then be marked on the problems that it chose.
func classify(statement string) class {
	var formulas []string
	for _, match := range formula.FindAllStringSubmatch(statement, -1) {
		if f := plainCommand.Replace(match[1]); len(f) > 1 { // not the x of "Solve for $x$"
			formulas = append(formulas, f)
		}
	}
	if len(formulas) != 1 || strings.ContainsAny(formulas[0], `\<>`) {
		return otherClass
	}
	f := formulas[0]
	letters := slices.Compact(letter.FindAllString(f, -1))
	switch {
	case len(letters) == 0 && !strings.ContainsAny(wholePower.ReplaceAllString(f, ""), "^="):
		return arithmetic
	case len(letters) == 1 && strings.Count(f, "=") == 1 && !strings.ContainsAny(f, "^|") && !letterBelow.MatchString(f):
		return linearEquation
	default:
		return otherClass
	}
}
