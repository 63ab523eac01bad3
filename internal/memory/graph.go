package memory

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"sync"

	"meno/internal/library"
	"meno/internal/library/gist"
	"meno/internal/maths/practice"
	"meno/internal/memory/concept"
	"meno/internal/memory/mastery"
	"meno/internal/platform/db"
)

// view is the part of the graph that may be shown: the learner's documents, or one of them, or for a teacher those shared with a class.
type view struct{ learner, document, class string }

// where is the condition on a row of mentions or relations, given the view's arguments.
func (v view) where(row string) string { return v.documents(row) + ` AND ` + library.Visible(row) }

func (view) documents(row string) string {
	return row + `.document_id IN (SELECT id FROM (` + library.Readable + `) r
		WHERE $2 IN ('', id) AND ($3 = '' OR id IN (SELECT document_id FROM document_shares WHERE class_id = $3)))`
}

func (v view) args() []any { return []any{v.learner, v.document, v.class} }

// Mention is a concept in a passage of a document.
type Mention struct {
	concept.Mention
	Document, Section string
	ByModel           bool
}

// Page is the one that it is on.
func (c Mention) Page() int { return library.PageOf(c.Passage) }

// mentions reads those whose column has one of the values, with the ones that say most first.
func (m *Memory) mentions(ctx context.Context, v view, column string, values []string, weakest concept.Role) ([]Mention, error) {
	if len(values) == 0 {
		return nil, nil
	}
	args, roles := v.args(), ""
	if weakest < concept.Mentions {
		roles = ` AND c.role < 2` // as the index has it
	}
	return db.All(ctx, m.o.DB, func(row db.Row) (c Mention, err error) {
		err = row.Scan(&c.Concept, &c.Name, &c.Sentence, &c.Passage, &c.Role, &c.Document, &c.Section, &c.ByModel)
		return c, err
	}, `SELECT concept, name, sentence, passage, role, document_id, section_id, by_model FROM concept_mentions c
		WHERE `+v.where("c")+roles+` AND c.`+column+` IN (`+among(&args, values)+`) ORDER BY role, by_model, document_id, passage`, args...)
}

// link is a relation, and the document that it came from if any did.
type link struct {
	concept.Relation
	document string
	byModel  bool
}

func (l link) other(id string) string {
	if l.From == id {
		return l.To
	}
	return l.From
}

func scanLink(row db.Row) (l link, err error) {
	var kind string
	err = row.Scan(&l.From, &l.To, &kind, &l.Passage, &l.document, &l.byModel)
	l.Kind = concept.Kind(kind)
	return l, err
}

const selectLinks = `SELECT source, target, kind, passage, document_id, by_model FROM concept_relations r WHERE `

// links reads the relations that touch any of some concepts, the engine's own included.
func (m *Memory) links(ctx context.Context, v view, ids []string) ([]link, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	args := v.args()
	list := among(&args, ids)
	links, err := db.All(ctx, m.o.DB, scanLink,
		selectLinks+v.where("r")+` AND source IN (`+list+`) UNION ALL `+selectLinks+v.where("r")+` AND target IN (`+list+`) ORDER BY 5, 4, 1, 2`, args...)
	for _, l := range skillLinks() {
		if slices.Contains(ids, l.From) || slices.Contains(ids, l.To) {
			links = append(links, l)
		}
	}
	return distinct(links), err
}

var skillLinks = sync.OnceValue(func() (links []link) {
	for _, s := range practice.Skills() {
		for _, need := range s.Needs {
			links = append(links, link{Relation: concept.Relation{From: need, To: s.ID, Kind: concept.Prerequisite}})
		}
	}
	return links
})

// distinct keeps for each pair the relation that says most, and puts those first.
func distinct(links []link) []link {
	slices.SortStableFunc(links, func(a, b link) int { return slices.Index(concept.Kinds, a.Kind) - slices.Index(concept.Kinds, b.Kind) })
	seen := map[[2]string]bool{}
	return slices.DeleteFunc(links, func(l link) bool {
		pair := [2]string{min(l.From, l.To), max(l.From, l.To)}
		twice := seen[pair]
		seen[pair] = true
		return twice
	})
}

// firstOf keeps each concept's best mention.
func firstOf(mentions []Mention) map[string]Mention {
	first := map[string]Mention{}
	for _, c := range slices.Backward(mentions) {
		first[c.Concept] = c
	}
	return first
}

// Standing is a concept, and how a learner stands with it.
type Standing struct {
	ID           string        `json:"id"`
	Name         string        `json:"name"`
	Skill        bool          `json:"skill,omitempty" doc:"practise_skill can set problems on it."`
	Python       bool          `json:"python,omitempty" doc:"list_exercises can find exercises on it."`
	State        mastery.State `json:"state" enum:"new,learning,weak,mastered,due"`
	Probability  float64       `json:"probability,omitempty" doc:"Of a right answer today. Absent while it is new."`
	SelfReported bool          `json:"self_reported,omitempty" doc:"The learner or their own assistant says that they have got it, and no answer has shown that yet."`
	DueOn        string        `json:"due_on,omitempty" doc:"For one that has been mastered, the learner's date on which it is due for review."`
}

// standing prefers a document's spelling of a name to a question's.
func (k knowledge) standing(id, name string) Standing {
	const places = 1000
	t := k.traces[id]
	s := Standing{ID: id, Name: cmp.Or(name, t.name, gist.Capital(concept.Key(id))), Python: concept.IsPython(id), State: t.State(k.today), SelfReported: t.Claimed || t.Reported}
	if skill := practice.Find(id); skill != nil {
		s.Name, s.Skill = skill.Name, true
	} else if concept.IsSkill(id) {
		s.Name = practice.CategoryName(id)
	}
	if s.State != mastery.New {
		s.Probability = math.Round(t.Chance(k.today)*places) / places
	}
	if t.Earned {
		s.DueOn = t.Schedule.Due.String()
	}
	return s
}

// inSentence is a name as it reads after other words.
func inSentence(name string) string {
	if lower := strings.ToLower(name); gist.Capital(lower) == name && !strings.HasPrefix(name, concept.PythonName("")) {
		return lower
	}
	return name
}
