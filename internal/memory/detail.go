package memory

import (
	"cmp"
	"context"
	"slices"
	"time"

	"meno/internal/library/prose"
	"meno/internal/maths/practice"
	"meno/internal/memory/concept"
	"meno/internal/memory/mastery"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// Detail is all that is known of one concept.
type Detail struct {
	Standing
	Answers    int         `json:"answers" doc:"How many marked answers the state rests on."`
	Evidence   []Entry     `json:"evidence" doc:"The newest 30 pieces, newest first."`
	Sources    []Source    `json:"sources"`
	Neighbours []Neighbour `json:"neighbours"`
}

// Entry is a piece of evidence.
type Entry struct {
	Kind      string    `json:"kind" enum:"step,quiz,transfer,card,paper,talk,teach,assistant"`
	Outcome   string    `json:"outcome" enum:"right,hard,wrong,stuck,asked,returned,confused,got_it,shown,reported_right,reported_wrong"`
	HintLevel int       `json:"hint_level,omitempty"`
	At        time.Time `json:"at"`
}

// Source is a page that a concept came from.
type Source struct {
	Document string      `json:"document"`
	Title    string      `json:"title" doc:"The document's."`
	Section  string      `json:"section,omitempty"`
	Page     int         `json:"page"`
	Label    string      `json:"label,omitempty" doc:"The number printed on that page."`
	Sentence []prose.Run `json:"sentence" doc:"The document's own words, where it defines the concept."`
	ByModel  bool        `json:"by_model,omitempty" doc:"A model picked the concept out there."`
}

// Neighbour is a concept that is related to another.
type Neighbour struct {
	Standing
	Kind    concept.Kind `json:"kind" enum:"prerequisite,part_of,example_of,related"`
	Inward  bool         `json:"inward" doc:"The relation runs from the neighbour: it is the prerequisite, the part or the example."`
	ByModel bool         `json:"by_model,omitempty"`
}

// ConceptID is the input of an operation on one concept.
type ConceptID struct {
	Concept string `query:"concept" maxLength:"300" doc:"The concept's id, from get_map or get_today."`
}

// ErrNoConcept is for an id that is on nobody's map, or only on somebody else's.
var ErrNoConcept = op.Errorf(op.NotFound, "That concept isn't on the map. Its document may have been deleted.")

func (m *Memory) getConcept(ctx context.Context, caller op.Caller, in ConceptID) (Detail, error) {
	return m.detail(ctx, view{learner: caller.ID}, in.Concept)
}

// ClassConcept is a concept of [Memory.ClassMap].
func (m *Memory) ClassConcept(ctx context.Context, class, learner, id string) (Detail, error) {
	return m.detail(ctx, view{learner: learner, class: class}, id)
}

func (m *Memory) detail(ctx context.Context, v view, id string) (Detail, error) {
	const mostNeighbours = 60
	id = prose.Clean(id)
	k, err := m.knowAfresh(ctx, v.learner)
	mentions, mentionsErr := m.mentions(ctx, v, "concept", []string{id}, concept.Mentions)
	links, linksErr := m.links(ctx, v, []string{id})
	if err := cmp.Or(err, mentionsErr, linksErr); err != nil {
		return Detail{}, err
	}
	if _, traced := k.traces[id]; len(mentions) == 0 && practice.Find(id) == nil && (!traced || v.class != "" && !concept.IsShared(id)) {
		return Detail{}, ErrNoConcept
	}
	d := Detail{Standing: k.standing(id, firstOf(mentions)[id].Name), Answers: k.traces[id].Answers}
	links = links[:min(len(links), mostNeighbours)]
	var others []string
	for _, l := range links {
		others = append(others, l.other(id))
	}
	named, err := m.mentions(ctx, v, "concept", others, concept.Heads)
	first := firstOf(named)
	for _, l := range links {
		if other := l.other(id); first[other].Name != "" || practice.Find(other) != nil {
			d.Neighbours = append(d.Neighbours, Neighbour{k.standing(other, first[other].Name), l.Kind, l.To == id, l.byModel})
		}
	}
	var evidenceErr, sourcesErr error
	d.Evidence, evidenceErr = m.entries(ctx, v, id)
	d.Sources, sourcesErr = m.pagesOf(ctx, mentions)
	return d, cmp.Or(err, evidenceErr, sourcesErr)
}

// entries gives a teacher only marked answers, and of those made from a document only the class's own.
func (m *Memory) entries(ctx context.Context, v view, id string) ([]Entry, error) {
	return db.All(ctx, m.o.DB, func(row db.Row) (e Entry, err error) {
		err = row.Scan(&e.Kind, &e.Outcome, &e.HintLevel, &e.At)
		return e, err
	}, `
		SELECT kind, outcome, hint_level, created_at FROM evidence WHERE account_id = $1 AND skill = $2
			AND ($3 = '' OR kind NOT IN ($4, $5) AND (document_id IS NULL OR document_id IN (SELECT document_id FROM document_shares WHERE class_id = $3)))
		ORDER BY created_at DESC, id DESC LIMIT 30`, v.learner, id, v.class, string(Talk), string(Assistant))
}

func (m *Memory) pagesOf(ctx context.Context, mentions []Mention) (sources []Source, err error) {
	const most = 12
	for _, c := range mentions {
		s := Source{Document: c.Document, Section: c.Section, Page: c.Page(), Sentence: prose.Runs(c.Sentence), ByModel: c.ByModel}
		if len(sources) == most || slices.ContainsFunc(sources, func(other Source) bool { return other.Document == s.Document && other.Page == s.Page }) {
			continue
		}
		err = cmp.Or(err, op.Found(m.o.DB.Row(ctx, `
			SELECT d.title, g.label FROM documents d JOIN document_pages g ON g.document_id = d.id WHERE d.id = $1 AND g.number = $2`,
			s.Document, s.Page).Scan(&s.Title, &s.Label), nil))
		sources = append(sources, s)
	}
	return sources, err
}

// Skills reads how a learner stands with each of the engine's skills that they have worked on.
func (m *Memory) Skills(ctx context.Context, learner string) (map[string]Standing, error) {
	k, err := m.knowAfresh(ctx, learner)
	skills := map[string]Standing{}
	for id := range k.traces {
		if concept.IsSkill(id) && k.state(id) != mastery.New {
			skills[id] = k.standing(id, "")
		}
	}
	return skills, err
}
