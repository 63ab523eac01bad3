package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"regexp"
	"strconv"
	"strings"
)

// pair is two pieces of LaTeX, and the verdict that a checker should give.
type pair struct {
	A     string `json:"a"`
	B     string `json:"b"`
	truth verdict
}

// pairs sets each confirmed row's expression against its key, and against a changed key.
func (f problemFile) pairs() ([]pair, error) {
	file, err := os.Open(string(f))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var pairs []pair
	rows, random := json.NewDecoder(file), rand.New(rand.NewPCG(6366, 0))
	for n := 1; ; n++ {
		var p keyedProblem
		if err := rows.Decode(&p); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, fmt.Errorf("%s, row %d: %w", f, n, err)
		}
		if e, ok := expressionOf(p.Problem); ok && p.KeyCheck == "agrees" {
			key := strings.TrimRight(p.Answer, ". ") // a full stop is no part of the maths
			pairs = append(pairs, pair{e, key, same}, pair{e, changed(key, random), different})
		}
	}
	if len(pairs) == 0 {
		return nil, fmt.Errorf(`%s has no expression whose key_check is "agrees"`, f)
	}
	return pairs, nil
}

var (
	relation        = regexp.MustCompile(`[=<>]|\\[lgn]eq?\b`)
	givenValue      = regexp.MustCompile(`^\s*([a-zA-Z])\s*=([^=]+)$`)
	commandOrLetter = regexp.MustCompile(`\\[a-zA-Z]+|[a-zA-Z]`)
)

// expressionOf gives a statement's one expression, with any values that the statement
// gives put in. Like classify, it reads only characters and never asks the engine.
func expressionOf(statement string) (string, bool) {
	var expressions []string
	values := map[string]string{}
	for _, match := range formula.FindAllStringSubmatch(statement, -1) {
		switch given := givenValue.FindStringSubmatch(match[1]); {
		case given != nil:
			values[given[1]] = `\left(` + given[2] + `\right)`
		case relation.MatchString(match[1]):
			return "", false
		case len(match[1]) > 1: // not the x of "for each value of $x$"
			expressions = append(expressions, match[1])
		}
	}
	if len(expressions) != 1 {
		return "", false
	}
	return commandOrLetter.ReplaceAllStringFunc(expressions[0], func(letter string) string {
		if value, ok := values[letter]; ok {
			return value
		}
		return letter
	}), true
}

var (
	// numberOrScript matches a number, and also an exponent or an index so as to pass over it.
	numberOrScript = regexp.MustCompile(`[_^](\{([^{}]|\{[^{}]*\})*\}|.)|\[[^\]]*\]|[\d.]+`)
	loneZero       = regexp.MustCompile(`(^|[^\d.])[0.]*0([^\d.]|$)`)
)

// changed gives a key of another value, in one of three ways: it adds to one of the key's
// numbers, turns its sign, or adds to the whole. The first two would leave a key as it
// is if it were zero or held a zero factor or power, so a key with a 0 gets the third.
func changed(key string, random *rand.Rand) string {
	more := 1 + random.IntN(9)
	var places [][]int
	for _, at := range numberOrScript.FindAllStringIndex(key, -1) {
		if _, err := strconv.Atoi(key[at[0]:at[1]]); err == nil {
			places = append(places, at)
		}
	}
	switch way := random.IntN(4); {
	case loneZero.MatchString(key) || way == 0:
		return key + "+" + strconv.Itoa(more)
	case len(places) == 0 || way == 1:
		return `-\left(` + key + `\right)`
	default:
		at := places[random.IntN(len(places))]
		number, _ := strconv.Atoi(key[at[0]:at[1]])
		return key[:at[0]] + strconv.Itoa(number+more) + key[at[1]:]
	}
}
