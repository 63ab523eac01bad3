package memory

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"meno/internal/maths/practice"
	"meno/internal/memory/concept"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// Map is a learner's concepts, and how they are related.
type Map struct {
	Groups    []Group `json:"groups"`
	Concepts  []Node  `json:"concepts"`
	Relations []Edge  `json:"relations"`
	Drawing   bool    `json:"drawing" doc:"Some document's concepts are still being found."`
	Truncated bool    `json:"truncated" doc:"There are more concepts than one map holds. Ask for one document's."`
}

// Group is a shelf of skills, or a section of a document.
type Group struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Within   string `json:"within" doc:"The document's title, or Maths."`
	Document string `json:"document,omitempty"`
}

// Node is a concept on the map. One that is in several documents is there once.
type Node struct {
	Standing
	Groups []string `json:"groups"`
}

// Edge is a relation. It reads "from is a prerequisite of to".
type Edge struct {
	From string       `json:"from"`
	To   string       `json:"to"`
	Kind concept.Kind `json:"kind" enum:"prerequisite,part_of,example_of,related"`
}

type mapQuery struct {
	Document string `query:"document" doc:"The id of the one document whose concepts are wanted."`
}

const mostMentions = 6000

func (m *Memory) getMap(ctx context.Context, caller op.Caller, in mapQuery) (Map, error) {
	if in.Document != "" {
		if _, err := m.o.Library.Spine(ctx, caller.ID, in.Document); err != nil {
			return Map{}, err
		}
	}
	return m.drawMap(ctx, view{learner: caller.ID, document: in.Document})
}

// ClassMap is a learner's map as their teacher sees it: the engine's skills, and the documents that are shared with the class.
// The caller has checked that the teacher may.
func (m *Memory) ClassMap(ctx context.Context, class, learner string) (Map, error) {
	return m.drawMap(ctx, view{learner: learner, class: class})
}

// atlas is a map while it is put together.
type atlas struct {
	Map
	knowledge
	nodes  map[string]int
	groups map[string]bool
}

func (a *atlas) add(id, name string, g Group) {
	at, known := a.nodes[id]
	if !known {
		at, a.nodes[id], a.Concepts = len(a.Concepts), len(a.Concepts), append(a.Concepts, Node{Standing: a.standing(id, name)})
	}
	if !slices.Contains(a.Concepts[at].Groups, g.ID) {
		a.Concepts[at].Groups = append(a.Concepts[at].Groups, g.ID)
	}
	if !a.groups[g.ID] {
		a.groups[g.ID], a.Groups = true, append(a.Groups, g)
	}
}

func (m *Memory) drawMap(ctx context.Context, v view) (Map, error) {
	k, err := m.knowAfresh(ctx, v.learner)
	if err := cmp.Or(err, m.o.Library.Ship(ctx)); err != nil {
		return Map{}, err
	}
	a := &atlas{knowledge: k, nodes: map[string]int{}, groups: map[string]bool{}}
	for _, category := range practice.Categories {
		for _, s := range practice.Shelf(category.ID) {
			if v.document == "" {
				a.add(s.ID, s.Name, Group{ID: category.ID, Name: category.Name, Within: "Maths"})
			}
		}
	}
	if err := m.addDocuments(ctx, v, a); err != nil {
		return Map{}, err
	}
	for _, id := range slices.Sorted(maps.Keys(k.traces)) {
		switch _, placed := a.nodes[id]; {
		case placed || v.document != "":
		case concept.IsPython(id):
			a.add(id, "", Group{ID: "python", Name: "Python", Within: "Teach"})
		case v.class == "" || concept.IsShared(id):
			a.add(id, "", Group{ID: "other", Name: "Other topics", Within: "Elsewhere"})
		}
	}
	links, err := db.All(ctx, m.o.DB, scanLink, selectLinks+v.where("r")+` ORDER BY document_id DESC, passage LIMIT $4`, append(v.args(), 5*mostMentions)...)
	for _, l := range distinct(append(links, skillLinks()...)) {
		_, from := a.nodes[l.From]
		if _, to := a.nodes[l.To]; from && to {
			a.Relations = append(a.Relations, Edge{l.From, l.To, l.Kind})
		}
	}
	err = cmp.Or(err, m.o.DB.Row(ctx, `SELECT EXISTS (SELECT 1 FROM graphs g WHERE NOT drawn AND `+v.documents("g")+`)`, v.args()...).Scan(&a.Drawing))
	return a.Map, err
}

func (m *Memory) addDocuments(ctx context.Context, v view, a *atlas) error {
	rows, err := db.All(ctx, m.o.DB, func(row db.Row) (id string, err error) {
		var name, section string
		var g Group
		err = row.Scan(&id, &name, &g.Document, &g.Within, &section, &g.Name)
		g.ID, g.Name = g.Document+"/"+section, cmp.Or(g.Name, g.Within)
		a.add(id, name, g)
		return id, err
	}, `
		SELECT c.concept, c.name, d.id, d.title, c.section_id, COALESCE((SELECT title FROM sections s WHERE s.document_id = d.id AND s.id = c.section_id), '')
		FROM concept_mentions c JOIN documents d ON d.id = c.document_id
		WHERE `+v.where("c")+` AND (c.role < 2 OR c.concept NOT LIKE 'concept:%') ORDER BY d.created_at DESC, d.id, c.passage, c.role DESC, c.concept LIMIT $4`,
		append(v.args(), mostMentions)...)
	a.Truncated = len(rows) == mostMentions
	return err
}
