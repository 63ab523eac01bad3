package spoken

import (
	"slices"
	"strconv"
	"strings"
)

var (
	small      = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	tens       = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")
	scales     = map[string]int{"hundred": 100, "thousand": 1000, "million": 1_000_000}
	positions  = strings.Fields("second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth")
	otherParts = map[string]int{"half": 2, "halve": 2, "quarter": 4, "sixteenth": 16, "twentieth": 20, "hundredth": 100, "thousandth": 1000}
)

// ordinal reads "fourth" or "4th", and gives 0 for any other word.
func ordinal(word string) int {
	if digits := strings.TrimRight(word, "stndrh"); digits != word {
		if n, err := strconv.Atoi(digits); err == nil {
			return n
		}
	}
	if i := slices.Index(positions, word); i >= 0 {
		return i + 2
	}
	return 0
}

// denominator reads "thirds" or "half". Seconds are time.
func denominator(words []string) int {
	if len(words) == 0 || strings.HasPrefix(words[0], "second") {
		return 0
	}
	word := strings.TrimSuffix(words[0], "s")
	return max(otherParts[word], ordinal(word))
}

// quantity reads a whole number, a decimal, a fraction or a mixed number.
func quantity(words []string) (typed string, used int) {
	typed, used = count(words)
	if used == 0 && words[0] == "a" && otherParts[at(words, 1)] > 0 {
		typed, used = "1", 1
	}
	if used == 0 && words[0] == "point" {
		if typed, used = decimal("0", 0, words[1:]); used > 0 {
			return typed, used
		}
	}
	if used == 0 || slices.Contains(tens, words[0]) && (at(words, 1) == "first" || slices.Contains(positions, at(words, 1))) { // "twenty fifth"
		return "", 0
	}
	if year, length := year(words); length > 0 {
		return year, length
	}
	switch rest := words[used:]; {
	case denominator(rest) > 0:
		return typed + "/" + strconv.Itoa(denominator(rest)), used + 1
	case at(rest, 0) == "and" && at(rest, 1) == "a" && denominator(rest[2:]) > 0:
		return typed + " 1/" + strconv.Itoa(denominator(rest[2:])), used + 3
	case at(rest, 0) == "and":
		if top, more := count(rest[1:]); more > 0 && denominator(rest[1+more:]) > 0 {
			return typed + " " + top + "/" + strconv.Itoa(denominator(rest[1+more:])), used + more + 2
		}
	case at(rest, 0) == "point":
		return decimal(typed, used, rest[1:])
	}
	return typed, used
}

// year reads "ten sixty six" and "nineteen oh five".
func year(words []string) (typed string, used int) {
	century, _ := count(words[:1])
	if len(century) != 2 || century > "20" || isDigit(words[0]) || len(words) < 2 || isDigit(words[1]) {
		return "", 0
	}
	if digit, _ := count([]string{at(words, 2)}); words[1] == "oh" && len(digit) == 1 {
		return century + "0" + digit, 3
	}
	if rest, more := count(words[1:]); len(rest) == 2 && denominator(words[1+more:]) == 0 {
		return century + rest, 1 + more
	}
	return "", 0
}

func decimal(whole string, used int, after []string) (string, int) {
	var digits string
	for i := range after {
		digit, _ := count(after[i : i+1])
		if digit == "" {
			break
		}
		digits, used = digits+digit, used+1
	}
	if digits == "" {
		return whole, used
	}
	return whole + "." + digits, used + 1
}

func at(words []string, i int) string {
	if i < len(words) {
		return words[i]
	}
	return ""
}

// count reads a number in digits, or a whole one in words.
func count(words []string) (typed string, used int) {
	if first := at(words, 0); first != "" && isDigit(first) && ordinal(first) == 0 {
		return strings.ReplaceAll(first, ",", ""), 1
	} else if first == "nought" {
		return "0", 1
	}
	var total, group int
	room := 100 // the next word must be for less than this
reading:
	for i, word := range words {
		value := slices.Index(small, word)
		if ten := slices.Index(tens, word); ten >= 0 {
			value = 20 + 10*ten
		}
		switch scale := scales[word]; {
		case value >= 0 && value < room && (value > 0 || i == 0):
			if group, room = group+value, 0; value >= 20 {
				room = 10
			}
		case scale == 100 && group > 0 && group < 100:
			group, room = group*scale, 100
		case scale > 100 && group > 0:
			total, group, room = total+group*scale, 0, 100
		case word == "a" && i == 0 && scales[at(words, 1)] > 0:
			group = 1
		case word == "and" && i > 0 && room == 100:
			continue
		default:
			break reading
		}
		used = i + 1
	}
	if used == 0 {
		return "", 0
	}
	return strconv.Itoa(total + group), used
}
