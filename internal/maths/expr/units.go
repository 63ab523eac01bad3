package expr

import (
	"slices"
	"strings"
)

// unitNames gives each unit's symbol and the words for it.
const unitNames = `mm:mm,millimetre,millimetres,millimeter,millimeters cm:cm,centimetre,centimetres,centimeter,centimeters
	m:metre,metres,meter,meters km:km,kilometre,kilometres,kilometer,kilometers in:in,inch,inches ft:ft,foot,feet
	yd:yd,yds,yard,yards mi:mi,mile,miles mg:mg,milligram,milligrams g:gram,grams kg:kg,kilogram,kilograms,kilos
	oz:oz,ounce,ounces lb:lb,lbs,pound,pounds ml:ml,millilitre,millilitres,milliliter,milliliters l:litre,litres,liter,liters
	gal:gal,gallon,gallons s:sec,secs,second,seconds min:min,mins,minute,minutes h:hr,hrs,hour,hours day:day,days
	week:week,weeks month:month,months year:year,years mi/h:mph km/h:kph,kmh rad:rad,radian,radians unit:unit,units
	$:dollar,dollars ¢:cent,cents €:euro,euros p:pence`

// measure is a unit found after a number, in ts[from:to].
type measure struct {
	name     string
	from, to int
}

// units gives each number the unit that follows it. A unit at the end of the
// maths becomes prose. Those inside it, as in "5 cm + 3 cm", are dropped if
// they agree; otherwise they end the maths too.
func units(ts tokens) tokens {
	var found []measure
	for i := 1; i < len(ts); i++ {
		if ts[i].kind != tokWord || !endsNumber(ts, i-1) {
			continue
		}
		if m, ok := measureAt(ts, i); ok && !amongLetters(ts, m) {
			found, i = append(found, m), m.to
		}
	}
	if found == nil {
		return ts
	}
	agree := !slices.ContainsFunc(found, func(m measure) bool { return baseUnit(m.name) != baseUnit(found[0].name) })
	kept, from := 0, 0
	for k, m := range found {
		kept += copy(ts[kept:], ts[from:m.from])
		if from = m.to; ts[kept-1].is(tokPostfix, "°") {
			kept-- // a temperature is no angle
			ts[kept].kind = tokBreak
			ts[kept-1].unit = m.name
			kept++
		} else {
			ts[kept-1].unit = m.name
		}
		if agree && continues(ts, m.to) && (k+1 < len(found) || ts.at(m.to+1).kind == tokNumber) {
			continue
		}
		for _, t := range ts[m.from:m.to] {
			t.kind = tokUnit
			ts[kept] = t
			kept++
		}
	}
	return ts[:kept+copy(ts[kept:], ts[from:])]
}

func baseUnit(name string) string {
	base, _, _ := strings.Cut(name, "^")
	return base
}

// continues reports whether the maths goes on at ts[i].
func continues(ts tokens, i int) bool {
	t := ts.at(i)
	return t.joins() && !ts.at(i+1).isProse() || t.says("x") && ts.at(i+1).kind == tokNumber
}

func endsNumber(ts tokens, i int) bool {
	t := &ts[i]
	return t.kind == tokNumber || t.text == "pi" || t.is(tokPostfix, "°") && i > 0 ||
		t.kind == tokClose && ts.at(i-1).kind == tokNumber && (ts.at(i-2).kind == tokOpen || ts.at(i-2).text == "/" || t.text == "}")
}

// measureAt reads "cm", "cm^2", "square feet", "km/h" or "miles per hour" at ts[from].
func measureAt(ts tokens, from int) (measure, bool) {
	if ts[from-1].text == "°" {
		return measure{"°" + ts[from].text, from, from + 1}, ts[from].text == "C" || ts[from].text == "F"
	}
	name, to := unitAt(ts, from)
	if name == "" {
		return measure{}, false
	}
	if t := ts.at(to); t.is(tokOperator, "/") || t.says("per") || t.says("an") {
		if per, end := unitAt(ts, to+1); per != "" {
			return measure{name + "/" + per, from, end}, true
		}
	}
	t, next := &ts[from], ts.at(to)
	switch {
	case t.latex && !t.edge:
		return measure{}, false
	case len(t.text) == 1:
		return measure{name, from, to}, isUnitLetter(ts, from, to)
	case to == from+1 && t.says("in"):
		return measure{name, from, to}, next.kind != tokWord && !next.startsOperand() || next.says("long") || next.says("wide") || next.says("by")
	case t.says("sec"), t.says("min"):
		return measure{name, from, to}, !next.startsOperand() && next.text != "^" && (next.kind != tokWord || len(next.text) > 1 && nameLength(next.text) == 0)
	default:
		return measure{name, from, to}, true
	}
}

// unitAt reads one unit and its power, and says where they end.
func unitAt(ts tokens, i int) (name string, end int) {
	var power string
	switch t := ts.at(i); {
	case t.says("square"), t.says("sq"):
		if power, i = "^2", i+1; ts.at(i).text == "." {
			i++
		}
	case t.says("cubic"), t.says("cu"):
		power, i = "^3", i+1
	}
	switch t := ts.at(i); {
	case t.kind != tokWord:
		return "", i
	case len(t.text) == 1 && strings.ContainsAny(t.text, "mgshlL"):
		name = strings.ToLower(t.text)
	case t.word != nil && t.word.unit != "":
		name = t.word.unit
	default:
		return "", i
	}
	if power != "" {
		return name + power, i + 1
	}
	power, end = unitPower(ts, i+1)
	return name + power, end
}

func unitPower(ts tokens, i int) (string, int) {
	var digit string
	end := i + 1
	switch t := ts.at(i); {
	case t.says("squared"):
		digit = "2"
	case t.says("cubed"):
		digit = "3"
	case t.is(tokPostfix, "^"):
		digit = t.node.Name
	case t.kind == tokNumber && !t.spaced:
		digit = t.text
	case t.is(tokOperator, "^") && ts.at(i+1).kind == tokOpen && ts.at(i+3).kind == tokClose:
		digit, end = ts[i+2].text, i+4
	case t.is(tokOperator, "^"):
		digit, end = ts.at(i+1).text, i+2
	}
	if digit != "2" && digit != "3" {
		return "", i
	}
	return "^" + digit, end
}

// isUnitLetter tells the metres of "x = 5 m" from the variable of "3 m = 12" and "5m".
func isUnitLetter(ts tokens, from, to int) bool {
	if next := ts.at(to); !ts[from].spaced || !next.isProse() && next.kind != tokComma || next.kind == tokWord && len(next.text) == 1 && next.text != "x" {
		return false
	}
	for i := from - 1; !ts.at(i).isProse() && i > from-reach; i-- {
		if ts[i].kind == tokSign && ts.at(i-1).kind != tokWord {
			return false
		}
	}
	for i := max(0, from-reach); i < min(len(ts), from+reach); i++ {
		if ts[i].text == ts[from].text && (!ts[i].spaced || i == 0 || !endsNumber(ts, i-1) || ts.at(i+1).joins() && ts[i+1].text != "^") {
			return false
		}
	}
	return true
}

// amongLetters reports whether a short unit is rather a term of a sum with
// letters in it, as in "3k + 2kg".
func amongLetters(ts tokens, m measure) bool {
	if len(ts[m.from].text) > 2 {
		return false
	}
	isLetter := func(i int) bool {
		t := ts.at(i)
		return t.kind == tokWord && len(t.text) <= 2 && t.word == nil && t.text != "pi" && (t.text != "x" || ts.at(i+1).kind != tokNumber)
	}
	i := m.from - 1
	for !ts.at(i).isProse() && ts[i].kind != tokSign && ts[i].kind != tokComma && i > m.from-reach {
		i--
	}
	if isLetter(i) && (ts[i+1].kind == tokOperator || !ts[i+1].spaced) {
		return true
	}
	next := ts.at(m.to)
	return next.kind == tokOperator && (isLetter(m.to+1) || isLetter(m.to+2)) || next.kind == tokOpen && !next.spaced
}
