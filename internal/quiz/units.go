package quiz

import (
	"regexp"
	"strings"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
)

// scienceUnits are those that the engine does not know, each with its spellings.
var scienceUnits = map[string]string{
	"°C": `(?:°|degrees?) ?c|(?:(?:°|degrees?) ?)?(?:celsius|centigrade)`, "°F": `(?:°|degrees?) ?f|(?:(?:°|degrees?) ?)?fahrenheit`,
	"K": `k|kelvins?`, "N": `n|newtons?`, "J": `j|joules?`, "kJ": `kj|kilojoules?`, "W": `w|watts?`, "V": `v|volts?`, "A": `a|amps?|amperes?`,
	"Ω": `Ω|ohms?`, "Pa": `pa|pascals?`, "Hz": `hz|hertz`,
	"m/s": `m/s|met(?:re|er)s? (?:per|a) second`, "km/h": `km/h|kph|kilomet(?:re|er)s? (?:per|an) hour`, "mph": `mph|miles? (?:per|an) hour`,
}

var unitEndings = func() map[string]*regexp.Regexp {
	endings := map[string]*regexp.Regexp{}
	for symbol, spellings := range scienceUnits {
		endings[symbol] = regexp.MustCompile(`(?i)^(.*?(?:\d\$?| )) ?(?:` + spellings + `)\.?$`)
	}
	return endings
}()

var (
	// A key keeps its unit apart from its number, or 2n would be two newtons.
	measuredKey = regexp.MustCompile(`^\$?[-−]?[\d.,]+\$?(?: |°)`)
	degrees     = regexp.MustCompile(`(?i) ?(?:°|degrees?|c)\.?$`)
)

func cutUnit(text string) (number, symbol string) {
	number = text
	for each, ending := range unitEndings {
		if m := ending.FindStringSubmatch(text); m != nil && len(m[1]) < len(number) {
			number, symbol = m[1], each
		}
	}
	return strings.TrimSpace(number), symbol
}

func scienceUnit(key string) (number, symbol string) {
	if !measuredKey.MatchString(key) {
		return key, ""
	}
	return cutUnit(key)
}

// readMeasure marks a number whose key has one of the scienceUnits. The unit may be left out, and another is asked for again.
func readMeasure(r Response, key, unit string, limits expr.Limits) (Response, string) {
	number, given := cutUnit(r.Text)
	if given == "" && strings.HasPrefix(unit, "°") {
		number = degrees.ReplaceAllString(number, "")
	}
	verdict, _ := solve.Compare(key, number, limits) // the key is a plain number
	if given != unit && given != "" || readOption(number, limits).isMeasure() || verdict != solve.Correct && verdict != solve.Wrong {
		return r, "Give one number, in " + unit + "."
	}
	r.Right = verdict == solve.Correct
	return r, ""
}
