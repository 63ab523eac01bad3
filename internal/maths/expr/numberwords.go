package expr

import (
	"strconv"
	"strings"
)

var cardinals = map[string]int64{
	"zero": 0, "nought": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8,
	"nine": 9, "ten": 10, "eleven": 11, "twelve": 12, "thirteen": 13, "fourteen": 14, "fifteen": 15, "sixteen": 16,
	"seventeen": 17, "eighteen": 18, "nineteen": 19, "twenty": 20, "thirty": 30, "forty": 40, "fourty": 40,
	"fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90,
}

var scales = map[string]int64{"thousand": 1e3, "million": 1e6, "billion": 1e9}

var denominators = map[string]int64{
	"half": 2, "halve": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8,
	"ninth": 9, "tenth": 10, "eleventh": 11, "twelfth": 12, "thirteenth": 13, "fourteenth": 14, "fifteenth": 15,
	"sixteenth": 16, "seventeenth": 17, "eighteenth": 18, "nineteenth": 19, "twentieth": 20, "thirtieth": 30,
	"fortieth": 40, "fiftieth": 50, "sixtieth": 60, "hundredth": 100, "thousandth": 1000,
}

// numberWords turns "twenty-one", "two point five" and "one and a half" into numbers.
func numberWords(ts tokens) tokens {
	out := ts[:0]
	for i := 0; i < len(ts); i++ {
		t := ts[i]
		if !t.latex && (t.plays(roleNumber) || t.says("a")) && !isOneToOne(ts, i) {
			w := wordReader{ts: ts, i: i}
			if node := w.number(); node != nil {
				i = w.i - 1
				t.kind, t.node, t.end, t.worded = tokNumber, node, ts[i].end, true
			}
		}
		out = append(out, t)
	}
	return out
}

// isOneToOne finds either end of "one-to-one".
func isOneToOne(ts tokens, i int) bool {
	return ts.at(i+1).text == "-" && ts.at(i+2).says("to") || ts.at(i-1).text == "-" && ts.at(i-2).says("to") && !ts[i-1].spaced
}

// wordReader reads number words from ts[i:]. A method that finds nothing leaves i alone.
type wordReader struct {
	ts tokens
	i  int
}

// word returns the next word, looking past a hyphen, and the position after it.
func (w *wordReader) word() (string, int) {
	i := w.i
	if t := w.ts.at(i); t.is(tokOperator, "-") && !t.spaced && !w.ts.at(i+1).spaced {
		i++
	}
	if t := w.ts.at(i); t.kind == tokWord {
		return strings.ToLower(t.text), i + 1
	}
	return "", w.i
}

func (w *wordReader) take(want string) bool {
	word, next := w.word()
	if word == want {
		w.i = next
	}
	return word == want
}

func (w *wordReader) takeFrom(table map[string]int64, fits func(int64) bool) (int64, bool) {
	word, next := w.word()
	value, ok := table[word]
	if !ok || !fits(value) {
		return 0, false
	}
	w.i = next
	return value, true
}

func (w *wordReader) number() *Node {
	if w.take("half") {
		return New(Frac, Int(1), Int(2))
	}
	if fraction := w.fraction(); fraction != nil {
		return fraction
	}
	whole, ok := w.cardinal()
	if !ok {
		return nil
	}
	end := w.i
	if w.take("point") {
		if decimals := w.decimals(); decimals != "" {
			return numeral(strconv.FormatInt(whole, 10), decimals)
		}
	} else if w.take("and") {
		if fraction := w.fraction(); fraction != nil {
			return New(Mixed, Int(whole), fraction.Args[0], fraction.Args[1])
		}
	}
	w.i = end
	return Int(whole)
}

func (w *wordReader) decimals() string {
	var digits []byte
	for {
		digit, ok := w.takeFrom(cardinals, func(v int64) bool { return v < 10 })
		if !ok {
			return string(digits)
		}
		digits = strconv.AppendInt(digits, digit, 10)
	}
}

// fraction reads "a third" or "three quarters".
func (w *wordReader) fraction() *Node {
	start := w.i
	top, ok := w.cardinal()
	if !ok && (w.take("a") || w.take("an")) {
		top, ok = 1, true
	}
	word, next := w.word()
	if bottom := denominators[strings.TrimSuffix(word, "s")]; ok && bottom > 0 && !w.ts.at(next).plays(roleRanked) && (w.ts.at(next).text != "-" || !w.ts.at(next+1).plays(roleRanked)) {
		w.i = next
		return New(Frac, Int(top), Int(bottom))
	}
	w.i = start
	return nil
}

func (w *wordReader) cardinal() (int64, bool) {
	var total int64
	found, below := false, int64(1e12)
	for {
		start := w.i
		if found {
			w.take("and")
		}
		group, ok := w.belowThousand()
		if !ok {
			w.i = start
			return total, found
		}
		scale, ok := w.takeFrom(scales, func(v int64) bool { return v < below })
		if !ok {
			return total + group, true
		}
		total, found, below = total+group*scale, true, scale
	}
}

func (w *wordReader) belowThousand() (int64, bool) {
	start := w.i
	value, ok := w.belowHundred()
	if !ok && w.take("a") {
		if word, _ := w.word(); word != "hundred" && scales[word] == 0 {
			w.i = start
			return 0, false
		}
		value, ok = 1, true
	}
	if !ok || !w.take("hundred") {
		return value, ok
	}
	end := w.i
	w.take("and")
	rest, ok := w.belowHundred()
	if !ok {
		w.i = end
	}
	return 100*value + rest, true
}

func (w *wordReader) belowHundred() (int64, bool) {
	value, ok := w.takeFrom(cardinals, func(int64) bool { return true })
	if ok && value >= 20 {
		units, _ := w.takeFrom(cardinals, func(v int64) bool { return v > 0 && v < 10 })
		value += units
	}
	return value, ok
}
