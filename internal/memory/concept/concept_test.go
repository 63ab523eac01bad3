package concept_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"meno/internal/library/gist"
	"meno/internal/maths/expr"
	"meno/internal/maths/practice"
	"meno/internal/memory/concept"
)

func TestOneConceptHasOneID(t *testing.T) {
	var seen []string
	for _, names := range []string{
		"Cell|cells|The cell", "cell wall|Cell-walls", "organ|organs", "organism", "Vitamin A", "vitamin", "nucleus|Nuclei", "Ohm's law|Ohm’s Law", "C++", "C",
		"Équation|equation|EQUATIONS", "Фотосинтез|фотосинтез", "ΛΌΓΟΣ|λόγος", "光合作用|光合作用。", "ｶﾞｽ|ガス", "कोशिका", "कोशिश", "الخلية", "세포", "Powers",
	} {
		id := concept.ID(strings.Split(names, "|")[0])
		for name := range strings.SplitSeq(names, "|") {
			if concept.ID(name) != id || slices.Contains(seen, id) || concept.IsSkill(id) || id == "" {
				t.Errorf("%q is %q, and the first of its like is %q", name, concept.ID(name), id)
			}
		}
		seen = append(seen, id)
	}
	for _, s := range practice.Skills() {
		if got := concept.ID(strings.ToLower(s.Name)); got != s.ID && !slices.Contains([]string{"Powers", "Volume", "Circles"}, s.Name) {
			t.Errorf("the name of %s gives %q", s.ID, got)
		}
	}
}

func TestLabelsAndSymbolsAreNoConcepts(t *testing.T) {
	g := concept.Draw(nil, gist.Split([]gist.Piece{{Passage: 1, Text: strings.Join([]string{
		"Osmosis: the movement of water through a membrane", "Vitamin A: what the eye needs to see in the dark", "Homework: learn all of these words",
		"X = the set of all points", "Case 3: the two lines are parallel", "Hence: x ∈ U and y ≠ 0",
		"Claim: the set is open", "Claim: the set is closed", "Claim: the set is compact", "It is **not** a rule.",
	}, "\n\n")}}), expr.DefaultLimits)
	var names []string
	for _, m := range g.Mentions {
		names = append(names, m.Name)
	}
	if fmt.Sprint(names) != "[Osmosis Vitamin A]" {
		t.Errorf("got %q", names)
	}
}

func TestConceptsAreFoundInAnyScript(t *testing.T) {
	finder := concept.Finder{}
	for _, name := range []string{"cell", "cell wall", "光合作用", "клетка"} {
		finder.Add(concept.ID(name))
	}
	if got := fmt.Sprint(finder.Find("Cell walls? 植物的光合作用是什么 Клетка! excellent")); got != "[concept:cell wall concept:光 合 作 用 concept:клетка]" {
		t.Errorf("got %s", got)
	}
}

func TestAGraphIsDrawnFromHeadingsDefinitionsAndCompany(t *testing.T) {
	parts := gist.Split([]gist.Piece{
		{Passage: 1, Text: "# 1 Life\n\n## 1.1 Small things\n\nA **cell** is the smallest living unit. The **nucleus** is the part of a cell that holds genes. A **neuron** is a long cell that carries signals."},
		{Passage: 2, Text: "## Summary\n\nA **gland** is an organ that makes a juice. **Sweat** is a liquid made by a gland. Heat wakes each neuron, and sweat follows."},
		{Passage: 3, Text: "### Exercises\n\n1. Work out $1/2 + 1/3$\n2. Is **blood** a tissue?"},
	})
	g := concept.Draw([]concept.Section{{"1 Life", 0, 1, 3}, {"1.1 Small things", 1, 1, 1}, {"Summary", 1, 2, 3}, {"Exercises", 2, 3, 3}}, parts, expr.DefaultLimits)
	var got []string
	for _, r := range g.Relations {
		got = append(got, strings.ReplaceAll(fmt.Sprint(r.From, " ", r.Kind, " ", r.To, " ", r.Passage), "concept:", ""))
	}
	for _, want := range []string{
		"small thing part_of life 1", "nucleus part_of cell 1", "neuron example_of cell 1", "gland prerequisite sweat 2", "cell part_of small thing 1",
		"neuron related sweat 2", "adding-fractions part_of life 3",
	} {
		if !slices.Contains(got, want) {
			t.Errorf("%q is not among %q", want, got)
		}
	}
	if all := fmt.Sprint(g.Mentions); strings.Contains(all, "blood") || strings.Contains(all, "summary") || strings.Contains(all, "exercise") {
		t.Errorf("got %s", all)
	}
}
