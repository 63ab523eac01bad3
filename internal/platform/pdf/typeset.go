package pdf

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// sort is a piece of type: a character, or a whole fraction or root.
type sort struct {
	rect
	text string
	base float64
	// spaced says that a space comes before it, and stacked that it is a fraction.
	spaced, stacked bool
}

// typeset reads pieces of type as runs of typed maths. Lengths are judged against em, the height of a line.
func typeset(sorts []sort, rules []rect, em float64) []sort {
	const mostRules = 400
	slices.SortFunc(rules, func(a, b rect) int { return cmp.Compare(a.width(), b.width()) }) // the inner first
	for _, rule := range rules[:min(len(rules), mostRules)] {
		sorts = applyRule(sorts, rule, em)
	}
	return runs(sorts, em)
}

// applyRule takes a rule as a stroke through words, the top of a root or a fraction's bar, if it can be any of them.
func applyRule(sorts []sort, rule rect, em float64) []sort {
	y := (rule.top + rule.bottom) / 2
	// between picks what lies within the rule's length, with its baseline so many ems below the rule.
	between := func(from, to float64) func(sort) bool {
		return func(s sort) bool {
			return s.middle() > rule.left && s.middle() < rule.right && s.base > y+from*em && s.base <= y+to*em
		}
	}
	isAbove, isStruck, isBelow := between(-1.1, 0), between(0.12, 0.42), between(0.42, 1.25)
	above, struck, below := chosen(sorts, isAbove, em), chosen(sorts, isStruck, em), chosen(sorts, isBelow, em)
	radical := slices.IndexFunc(sorts, func(s sort) bool {
		return s.text == "√" && math.Abs(s.right-rule.left) < em/3 && math.Abs(s.base-y) < 1.5*em
	})
	centred := func(s sort) bool {
		return s.text != "" && math.Abs(s.middle()-rule.middle()) < em/4 && s.width() < rule.width()+em/4
	}
	switch {
	case radical >= 0 && below.text != "":
		sorts[radical].rect, sorts[radical].text, sorts[radical].base = below.join(sorts[radical].rect), "√("+below.text+")", below.base
		root := sorts[radical]
		return slices.DeleteFunc(sorts, func(s sort) bool { return s != root && isBelow(s) })
	case centred(above) && centred(below) && max(above.width(), below.width()) > rule.width()-em/1.5 && !strings.ContainsAny(above.text+below.text, "=<>") &&
		!isCut(sorts, above, em) && !isCut(sorts, below, em):
		at := slices.IndexFunc(sorts, isAbove)
		fraction := sort{rect: above.join(below.rect), text: term(above.text) + "/" + term(below.text), base: y + 0.22*em, spaced: sorts[at].spaced, stacked: true}
		sorts[at] = fraction
		return slices.DeleteFunc(sorts, func(s sort) bool { return s != fraction && (isAbove(s) || isBelow(s)) })
	case struck.text != "" && struck.width() > rule.width()-2*em:
		return slices.DeleteFunc(sorts, isStruck)
	}
	return sorts
}

// chosen is the one run that some of the type makes, or else nothing.
func chosen(sorts []sort, is func(sort) bool, em float64) sort {
	var picked []sort
	for _, s := range sorts {
		if is(s) {
			picked = append(picked, s)
		}
	}
	if made := runs(picked, em); len(made) == 1 {
		return made[0]
	}
	return sort{}
}

// isCut reports whether a run is only part of a longer one, as the words over an underline are.
func isCut(sorts []sort, run sort, em float64) bool {
	return slices.ContainsFunc(sorts, func(s sort) bool {
		return math.Abs(s.base-run.base) < em/20 && (s.right <= run.left+em/20 && run.left-s.right < em/10 || s.left >= run.right-em/20 && s.left-run.right < em/10)
	})
}

var (
	simple      = regexp.MustCompile(`^(?:[\d.]+|\pL)$`)
	simpleIndex = regexp.MustCompile(`([_^])\((\d+|\pL)\)($|[^\pL\d(])`)
	notPowers   = strings.NewReplacer("^(st)", "st", "^(nd)", "nd", "^(rd)", "rd", "^(th)", "th", "^(◦)", "°", "^(∘)", "°", "^(°)", "°", "^(′)", "'")
)

func term(text string) string {
	if simple.MatchString(text) {
		return text
	}
	return "(" + text + ")"
}

// runs joins type that follows on along a line.
func runs(sorts []sort, em float64) (all []sort) {
	for len(sorts) > 0 {
		run, length := sorts[0], 1
		for ; length < len(sorts); length++ {
			next := sorts[length]
			if gap := next.left - run.right; gap < -em/2 || gap > 1.6*em || math.Abs(next.base-run.base) > 0.7*em {
				break
			}
			run.rect = run.join(next.rect)
		}
		run.text = spell(sorts[:length], em)
		all, sorts = append(all, run), sorts[length:]
	}
	return all
}

func spell(line []sort, em float64) string {
	var text strings.Builder
	base, open := line[0], ""
	for i, s := range line {
		index := ""
		switch rise := base.base - s.base; {
		case rise > 0.2*em && rise < 0.7*em && (open == "^" || s.left-line[i-1].right < em/5):
			index = "^"
		case rise < -0.09*em && !s.stacked && s.height() < 0.85*base.height() && (open == "_" || s.left-line[i-1].right < em/5):
			index = "_"
		case !s.stacked && s.text != "√":
			base = s
		}
		if open != "" && index != open {
			text.WriteString(")")
		}
		if index != "" && index != open {
			text.WriteString(index + "(")
		} else if i > 0 && (s.spaced || s.stacked || s.left-line[i-1].right > em/7) {
			text.WriteString(" ")
		}
		if open = index; s.stacked && needsBrackets(line, i, em) {
			s.text = "(" + s.text + ")"
		}
		text.WriteString(s.text)
	}
	if open != "" {
		text.WriteString(")")
	}
	return simpleIndex.ReplaceAllString(notPowers.Replace(text.String()), "$1$2$3")
}

// needsBrackets reports whether a fraction would bind wrongly on one line, as in ¾x or 2 ÷ ¾.
func needsBrackets(line []sort, at int, em float64) bool {
	if at > 0 && line[at-1].text == "÷" {
		return true
	}
	if at+1 == len(line) {
		return false
	}
	next, _ := utf8.DecodeRuneInString(line[at+1].text)
	return (unicode.IsLetter(next) || next == '(' || next == '√') && line[at+1].left-line[at].right < em/4
}
