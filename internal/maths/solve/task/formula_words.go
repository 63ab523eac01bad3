package task

import (
	"slices"
	"strings"
	"unicode"
)

var operationsInWords = Respelling(
	`(?i)^\W*(?:(?:i think|maybe|is it|it's|its|it is|you do|you use|use|you|the formula is|formula)\W+)+`, "",
	`(?i)\b(?:the|its)\b|[.?!]+\s*$`, "",
	`(?i)\b(square|cube) +(\pL)\b`, "$2 ${1}d", `(?i),? *\b(?:and |then )+(?:times|multiply)(?: it| that)? by\b`, " × ",
	`(?i)\b(?:times|multiplied by|lots of)\b| x `, " × ",
	`(?i)\b(?:divided by|over)\b`, " / ", `(?i)\bplus\b`, " + ", `(?i)\bminus\b`, " - ", `(?i)\b(?:equals|is)\b`, " = ",
	`(?i)\b(?:a |one )?half(?: of| +×)?`, " (1/2) × ", `(?i)\b(?:a|one) third(?: of| +×)?`, " (1/3) × ", `(?i)\bfour thirds(?: of| +×)?`, " (4/3) × ",
	`(?i)\b(?:twice|double)\b`, " 2 × ", `(?i)\btwo\b`, "2", `(?i)\bfour\b`, "4", `(?i)\bsix\b`, "6",
	`(?i) *\bsquared\b`, "^2", `(?i) *\bcubed\b`, "^3", `(?i)\bpie?\b`, "π",
)

// FormulaInWords makes a Respell that reads "half base times height" and a bare "bh"
// as maths. Its pairs are those of Respelling, and give the letters that words stand for.
// A message is left alone unless each run of letters in it is one letter, or is made of the usual ones.
func FormulaInWords(usual string, pairs ...string) func(text string) string {
	letters := Respelling(pairs...)
	return func(text string) string {
		maths := strings.TrimSpace(operationsInWords(letters(text)))
		runs := strings.FieldsFunc(maths, func(r rune) bool { return !unicode.IsLetter(r) })
		// A lone strange letter may be a unit, as in "15 m".
		isWord := func(run string) bool { return (len(run) > 1 || len(runs) == 1) && !isProductOf(run, usual) }
		if len(runs) == 0 || slices.ContainsFunc(runs, isWord) || strings.ContainsAny(maths, "$\\\n,") || len(maths) < 2 {
			return text
		}
		return "$" + maths + "$"
	}
}

// isProductOf reports whether a run uses only the letters given, and each just once.
func isProductOf(run, letters string) bool {
	return !strings.ContainsFunc(run, func(r rune) bool { return !strings.ContainsRune(letters, r) || strings.Count(run, string(r)) > 1 })
}
