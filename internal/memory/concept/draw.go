package concept

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"meno/internal/library/gist"
	"meno/internal/library/outline"
	"meno/internal/library/prose"
	"meno/internal/maths/expr"
	"meno/internal/maths/practice"
	"meno/internal/maths/solve"
)

// Section is an entry of an outline, with the numbers of its first and last passages.
type Section struct {
	Title       string
	Depth       int
	First, Last int
}

// LongestName is in characters.
const LongestName = 60

var (
	numbering = regexp.MustCompile(`^(?i:(?:chapter|unit|part|lesson|section|module|kapitel|appendix) (?:\d+|[ivxl]+|[a-z])\b|\d+(?:\.\d+)*\b)[.:)]?\s*[-–—]?\s*`)
	noConcept = regexp.MustCompile(`(?i)^(?:pages? \d|slide \d|(?:worked )?examples?\b|(?:table of )?contents$|introduction$|summary$|conclusions?$|overview$|preface$|foreword$|index$|glossary$|` +
		`(?:things|points) to \w+$|homework\b|\pL*verzeichnis$|vorwort$|references$|bibliography$|acknowledge?ments$|notes$|review$|key (?:terms|points|words)$|(?:learning )?objectives$)`)
)

// Title is a section's title as a concept's name, or nothing if it names none.
func Title(title string) string {
	title = strings.TrimSpace(numbering.ReplaceAllString(prose.Plain(title), ""))
	if noConcept.MatchString(title) || len([]rune(title)) > LongestName || !strings.ContainsFunc(title, unicode.IsLetter) {
		return ""
	}
	return title
}

// Draw finds a text's concepts in its definitions and headings, and relates them by how they are defined, by the
// outline, and by being named together. The skills that a section's exercises need are joined to it.
func Draw(sections []Section, parts gist.Parts, limits expr.Limits) *Graph {
	g := &Graph{}
	defined := gist.Spread(terms(parts.Teaching), MostConcepts*3/4)
	for _, d := range defined {
		g.Mention(Mention{Concept: ID(d.Term), Name: gist.Capital(d.Term), Sentence: d.Text, Passage: d.Passage, Role: Defines})
	}
	under := g.outline(sections, parts.Teaching)
	finder, names, taught := Finder{}, map[string]string{}, map[string]int{}
	for _, m := range g.Mentions {
		if names[m.Concept] == "" {
			names[m.Concept] = m.Name
			finder.Add(m.Concept)
		}
	}
	for i, d := range defined {
		g.define(d, finder, taught)
		taught[ID(d.Term)] = i + 1
	}
	for _, d := range defined {
		g.Relate(Relation{ID(d.Term), under(d.Passage), PartOf, d.Passage})
	}
	g.practise(parts.Exercises, under, limits)
	for _, piece := range parts.Teaching {
		for _, sentence := range prose.Sentences(piece.Text) {
			found := finder.Find(sentence)
			for i, id := range found {
				g.Mention(Mention{Concept: id, Name: names[id], Passage: piece.Passage, Role: Mentions})
				for _, earlier := range found[max(0, i-2):i] {
					g.Relate(Relation{earlier, id, Related, piece.Passage})
				}
			}
		}
	}
	return g
}

// outline adds the sections that teach something, and gives a way to find the one that a passage is under.
func (g *Graph) outline(sections []Section, teaching []gist.Piece) (under func(passage int) string) {
	var kept []Section
	under = func(passage int) string {
		for _, s := range slices.Backward(kept) {
			if s.First <= passage && passage <= s.Last {
				return ID(s.Title)
			}
		}
		return ""
	}
	titles := make([]string, len(sections))
	for i, s := range sections {
		titles[i] = s.Title
	}
	for _, s := range sections[outline.FrontMatter(titles):] {
		at, _ := slices.BinarySearchFunc(teaching, s.First, func(p gist.Piece, number int) int { return p.Passage - number })
		if s.Title = Title(s.Title); s.Title == "" || at == len(teaching) || teaching[at].Passage > s.Last {
			continue
		}
		passage := teaching[at].Passage
		if g.Mention(Mention{Concept: ID(s.Title), Name: s.Title, Passage: passage, Role: Heads}); g.has(ID(s.Title)) {
			g.Relate(Relation{ID(s.Title), under(passage), PartOf, passage})
			kept = append(kept, s)
		}
	}
	return under
}

var (
	aPart = regexp.MustCompile(`(?i)\b(?:parts?|components?|sections?|layers?|regions?) of (.*)`)
	aKind = regexp.MustCompile(`(?i)^(?:an? |any )(?:(?:kind|type|sort|form|example) of )?(.*)`)
)

// define reads a definition for what its term is part of or an example of. Any other term that it leans on, and that came earlier, is needed first.
func (g *Graph) define(d gist.Definition, finder Finder, taught map[string]int) {
	const reach = 3 // words, to allow for an article and an adjective
	id := ID(d.Term)
	for kind, pattern := range []*regexp.Regexp{aPart, aKind} {
		if m := pattern.FindStringSubmatch(d.Meaning); m != nil {
			words := strings.Fields(m[1])
			words = words[:min(len(words), reach-kind)]
			if found := finder.Find(strings.Join(words, " ")); len(found) > 0 {
				g.Relate(Relation{id, found[0], []Kind{PartOf, ExampleOf}[kind], d.Passage})
			}
		}
	}
	for _, other := range finder.Find(d.Meaning) {
		if taught[other] > 0 {
			g.Relate(Relation{other, id, Prerequisite, d.Passage})
		}
	}
}

func (g *Graph) practise(exercises []gist.Piece, under func(int) string, limits expr.Limits) {
	const toSection = 4
	tried := map[string]int{}
	for _, e := range exercises {
		section := under(e.Passage)
		if tried[section]++; section == "" || tried[section] > toSection {
			continue
		}
		if p, err := solve.Read(e.Text, limits); err == nil {
			if s := practice.Find(practice.Tag(p).Skill); s != nil {
				g.Mention(Mention{Concept: s.ID, Name: s.Name, Passage: e.Passage, Role: Mentions})
				g.Relate(Relation{s.ID, section, PartOf, e.Passage})
			}
		}
	}
}
