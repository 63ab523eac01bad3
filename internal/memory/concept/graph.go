package concept

import "slices"

// Kind is how one concept stands to another. It is stored.
type Kind string

// The kinds, from the one that says most. A relation reads "From is a prerequisite of To".
const (
	Prerequisite Kind = "prerequisite"
	PartOf       Kind = "part_of"
	ExampleOf    Kind = "example_of"
	Related      Kind = "related"
)

// Kinds lists them in that order.
var Kinds = []Kind{Prerequisite, PartOf, ExampleOf, Related}

// Phrase goes between the names of From and To.
func (k Kind) Phrase() string {
	return map[Kind]string{Prerequisite: "is needed for", PartOf: "is part of", ExampleOf: "is an example of", Related: "is related to"}[k]
}

// Relation joins two concepts, and names the passage that it came from.
type Relation struct {
	From, To string
	Kind     Kind
	Passage  int
}

// Role is what a passage does for a concept. It is stored, and the lower says more.
type Role int

// The roles.
const (
	Defines Role = iota
	Heads
	Mentions
)

// Mention is a concept in a passage. Only one that defines it has a Sentence.
type Mention struct {
	Concept, Name, Sentence string
	Passage                 int
	Role                    Role
}

// Graph is what was drawn from one text.
type Graph struct {
	Mentions  []Mention
	Relations []Relation

	mentioned map[string][]int
	joined    map[[2]string]int
	degree    map[string]int
}

// These bound a graph, however long its book.
const (
	MostConcepts = 2000
	mostPassages = 6
	mostRelated  = 6
)

// Mention adds one, unless its concept has that passage already or has enough.
func (g *Graph) Mention(m Mention) {
	passages, known := g.mentioned[m.Concept]
	if m.Concept == "" || !known && len(g.mentioned) >= MostConcepts || len(passages) >= mostPassages || slices.Contains(passages, m.Passage) {
		return
	}
	if g.mentioned == nil {
		g.mentioned, g.joined, g.degree = map[string][]int{}, map[[2]string]int{}, map[string]int{}
	}
	g.mentioned[m.Concept], g.Mentions = append(passages, m.Passage), append(g.Mentions, m)
}

func (g *Graph) has(id string) bool { return len(g.mentioned[id]) > 0 }

// Relate joins two of the graph's concepts. A pair keeps its first relation, unless that was only Related.
func (g *Graph) Relate(r Relation) {
	pair := [2]string{min(r.From, r.To), max(r.From, r.To)}
	switch at, joined := g.joined[pair]; {
	case r.From == r.To || !g.has(r.From) || !g.has(r.To):
	case joined && g.Relations[at].Kind == Related && r.Kind != Related:
		g.Relations[at] = r
	case !joined && (r.Kind != Related || max(g.degree[r.From], g.degree[r.To]) < mostRelated):
		g.joined[pair], g.Relations = len(g.Relations), append(g.Relations, r)
		if r.Kind == Related {
			g.degree[r.From]++
			g.degree[r.To]++
		}
	}
}
