package gist_test

import (
	"fmt"
	"strings"
	"testing"

	"meno/internal/library/gist"
)

func TestDefinitionsBecomeCards(t *testing.T) {
	for text, want := range map[string]string{
		"An **isotope** is a form of an element with more neutrons.":                      "Isotope = A form of an element with more neutrons",
		"- Delta: land built up at a river's mouth":                                       "Delta = Land built up at a river's mouth",
		"- **Delta:** land built up at a river's mouth":                                   "Delta = Land built up at a river's mouth",
		"Rock that has melted underground is called magma.":                               "Magma = Rock that has melted underground",
		"Erosion is the wearing away of land by water.":                                   "Erosion = The wearing away of land by water",
		"Rivers drop their **sediment** where the water slows.":                           "Rivers drop their _____ where the water slows. = sediment",
		"pH: a measure of how acidic something is\nion - an atom with a charge":           "pH = A measure of how acidic something is; Ion = An atom with a charge",
		"Iron: Fe\nSodium: Na":                                                            "Iron = Fe; Sodium = Na",
		"le chien - the dog\nle chat - the cat":                                           "Le chien = The dog; Le chat = The cat",
		"| Organ | Job |\n|---|---|\n| Heart | pumps blood |\n| Lung | takes in oxygen |": "Heart = Pumps blood; Lung = Takes in oxygen",
		"Q: Why does ice float?\nA: It is less dense.\n\nQ: What melts it?\n\nA: Heat":    "Why does ice float? = It is less dense; What melts it? = Heat",
		"Napoleon was beaten at Waterloo by two armies.":                                  "Napoleon was beaten at _____ by two armies. = Waterloo",
	} {
		var got []string
		for _, card := range gist.Cards([]gist.Piece{{Page: 1, Text: text}}, 10) {
			got = append(got, card.Front+" = "+card.Back)
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
	if found := gist.Definitions([]gist.Piece{{Text: "This is a very good thing to know. Note: bring a pencil and ruler tomorrow."}}); len(found) > 0 {
		t.Errorf("got %+v", found)
	}
}

func TestExercisesAreKeptApart(t *testing.T) {
	parts := gist.Split([]gist.Piece{
		{Page: 1, Text: "## Sums\n\n1. First line up the digits.\n\n2. 45 + 17\n\n### Example\n\n1. Find 3 + 4.\n\n### Exercises\n\nTom has some pens."},
		{Page: 2, Text: "Ann has others.\n\n## Answers in science\n\nWe measure."},
	})
	if got := fmt.Sprint(parts.Exercises); got != "[{1 45 + 17 0 } {1 Tom has some pens. 0 } {2 Ann has others. 0 }]" || len(parts.Examples) != 1 || len(parts.Teaching) != 2 {
		t.Errorf("got %+v", parts)
	}
}

func TestOrdinaryNotesAreNoExercises(t *testing.T) {
	for text, exercises := range map[string]int{
		"## Problems\n\nPrices rose every day.\n\n1. Savings were lost.":       0,
		"1. Why does ice float? It is less dense than water.":                  0,
		"1. Find the common denominator.\n2. Simplify the result.":             0,
		"## Problems\n\n1. Find the area of the square.\n\nIt is drawn above.": 2,
		"1. Why does ice float? Explain your answer.\n2. Who won? [2 marks]":   2,
	} {
		if got := gist.Split([]gist.Piece{{Text: text}}).Exercises; len(got) != exercises {
			t.Errorf("%q has the exercises %v", text, got)
		}
	}
}

func TestAPassageKeepsTheRoleOfItsSection(t *testing.T) {
	passages := []string{"## Rivers\n\nThey flow.", "### Exercises\n\nName one.", "Tom rows a boat.", "## Answers\n\n1. Nile", "### Set 2\n\n1. 42", "## Seas\n\nThey are salt.\n\nAnswers:\n\n1. Dead"}
	roles := gist.Roles(passages)
	if got := fmt.Sprintf("%q", roles); got != `["" "exercises" "exercises" "answers" "answers" ""]` {
		t.Errorf("got %s", got)
	}
	var teaching string
	for i, text := range passages {
		for _, p := range gist.Split([]gist.Piece{{Text: text, Role: roles[i]}}).Teaching {
			teaching += p.Text + "|"
		}
	}
	if teaching != "## Rivers\n\nThey flow.|## Seas\n\nThey are salt.|" {
		t.Errorf("the teaching is %q", teaching)
	}
}

func TestASummaryReachesTheEnd(t *testing.T) {
	var pieces []gist.Piece
	for page := range 200 {
		pieces = append(pieces, gist.Piece{Page: page + 1, Text: fmt.Sprintf("Rivers carry stone number %d down to the sea.", page)})
	}
	if points := gist.Summary(pieces, 10); len(points) != 10 || points[9].Page <= 180 {
		t.Errorf("got %+v", points)
	}
}
