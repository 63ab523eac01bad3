// Package program compares Python programs as text, without running them. It is pure.
package program

import (
	"regexp"
	"slices"
	"strings"

	"meno/internal/peer/exercise"
)

var (
	token = regexp.MustCompile(`#.*|[a-zA-Z]{0,2}(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|\.?[\pL_][\pL\pN_]*|\d+\.?\d*|\*\*|//|[-+*/%<>=!]=|\S`)
	name  = regexp.MustCompile(`^[\pL_][\pL\pN_]*$`)
	// fixed are the names that a programmer does not choose.
	fixed = strings.Fields(`False None True and as assert break class continue def del elif else except finally for from global if import in is
		lambda nonlocal not or pass raise return try while with yield abs all any bool dict divmod enumerate filter float input int isinstance
		len list map max min open pow print range reversed round set sorted str sum tuple type zip`)
)

// Tokens splits a line of Python, leaving out its comment. Both kinds of quotation mark are alike.
func Tokens(line string) (tokens []string) {
	for _, t := range token.FindAllString(line, -1) {
		if t[0] != '#' {
			tokens = append(tokens, strings.ReplaceAll(t, "'", `"`))
		}
	}
	return tokens
}

// outline writes each line that has code in one way, whatever its spacing. If blind, all chosen names are alike too.
func outline(lines []string, blind bool) (outlined []string) {
	for _, line := range lines {
		tokens := Tokens(line)
		for i, t := range tokens {
			if blind && name.MatchString(t) && !slices.Contains(fixed, t) {
				tokens[i] = "_"
			}
		}
		if len(tokens) > 0 {
			indent := strings.ReplaceAll(line[:len(line)-len(strings.TrimLeft(line, " \t"))], "\t", "    ")
			outlined = append(outlined, indent+strings.Join(tokens, " "))
		}
	}
	return outlined
}

func count(lines, run []string) (n int) {
	for at := 0; len(run) > 0 && at+len(run) <= len(lines); at++ {
		if slices.Equal(lines[at:at+len(run)], run) {
			n++
		}
	}
	return n
}

// Shows reports whether some code has a misconception's faulty lines, and lacks its mended ones, just as the authored
// program does. Variables may have other names, unless the names are the fault.
func Shows(code, authored string, m exercise.Misconception) bool {
	return !slices.ContainsFunc(m.Mends, func(mend exercise.Mend) bool {
		blind := !slices.Equal(outline(mend.Faulty, true), outline(mend.Mended, true))
		faulty, mended := outline(mend.Faulty, blind), outline(mend.Mended, blind)
		own, model := outline(strings.Split(code, "\n"), blind), outline(strings.Split(authored, "\n"), blind)
		return count(own, faulty) < count(model, faulty) || count(own, mended) > count(model, mended)
	})
}

// Novelties lists the operators, keywords, built-in names and methods that a misconception's mend brings, and some code lacks.
func Novelties(code string, m exercise.Misconception) (novel []string) {
	for _, mend := range m.Mends {
		for _, t := range Tokens(strings.Join(mend.Mended, "\n")) {
			chosen := name.MatchString(t) && !slices.Contains(fixed, t) || strings.HasSuffix(t, `"`) || strings.ContainsAny(t[:1], "0123456789()[],:")
			if !chosen && !Has(code, t) {
				novel = append(novel, t)
			}
		}
	}
	return novel
}

// Resembles reports whether some code has most of a solution's lines, under whatever names.
func Resembles(code, solution string) bool {
	const most = 0.6
	own, wanted := outline(strings.Split(code, "\n"), true), outline(strings.Split(solution, "\n"), true)
	missing := slices.DeleteFunc(slices.Clone(wanted), func(line string) bool { return slices.Contains(own, line) })
	return len(wanted) > 0 && float64(len(wanted)-len(missing)) >= most*float64(len(wanted))
}

// Has reports whether a bit of code, such as "/" or "range(", stands in some code as whole tokens.
func Has(code, bit string) bool {
	wanted := Tokens(bit)
	for line := range strings.Lines(code) {
		tokens := Tokens(line)
		if count(tokens, wanted) > 0 || len(wanted) > 0 && count(tokens, append([]string{"." + wanted[0]}, wanted[1:]...)) > 0 {
			return true
		}
	}
	return false
}

// Same reports whether two programs differ in no more than spacing and comments.
func Same(a, b string) bool {
	return slices.Equal(outline(strings.Split(a, "\n"), false), outline(strings.Split(b, "\n"), false))
}
