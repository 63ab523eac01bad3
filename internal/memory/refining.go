package memory

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"time"

	"meno/internal/account"
	"meno/internal/library"
	"meno/internal/library/gist"
	"meno/internal/library/prose"
	"meno/internal/memory/concept"
	"meno/internal/platform/db"
	"meno/internal/platform/jobs"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/platform/prompt"
)

// GraphProgress is how far a document's concepts have been drawn.
type GraphProgress struct {
	Status      string    `json:"status" enum:"drawing,refining,ready"`
	Concepts    int       `json:"concepts"`
	Parts       int       `json:"parts" doc:"A model reads a part in one call."`
	PartsRead   int       `json:"parts_read"`
	Calls       int       `json:"calls" doc:"How many calls refine_graph would make. It is 0 if no model is connected."`
	Note        string    `json:"note,omitempty" doc:"Why the model has paused or stopped."`
	PausedUntil time.Time `json:"paused_until,omitzero"`
	Failed      bool      `json:"failed,omitempty" doc:"It could not be drawn at all. refine_graph tries again, with no model."`
}

func (m *Memory) getGraph(ctx context.Context, caller op.Caller, in library.ID) (GraphProgress, error) {
	p := GraphProgress{Status: "drawing"}
	if _, err := m.o.Library.Spine(ctx, caller.ID, in.DocumentID); err != nil {
		return p, err
	}
	var drawn bool
	var waiting int
	err := m.o.DB.Row(ctx, `
		SELECT drawn, note, paused_at, (SELECT COUNT(DISTINCT concept) FROM concept_mentions WHERE document_id = $1), parts, parts_read, waiting
		FROM graphs, (SELECT COUNT(*) AS parts, COUNT(*) FILTER (WHERE status = $2) AS parts_read, COUNT(*) FILTER (WHERE status = $3) AS waiting
			FROM graph_parts WHERE document_id = $1) p
		WHERE document_id = $1`, in.DocumentID, read, queued).Scan(&drawn, &p.Note, &p.PausedUntil, &p.Concepts, &p.Parts, &p.PartsRead, &waiting)
	if drawn && waiting > 0 {
		p.Status = "refining"
	} else if drawn {
		p.Status = "ready"
	}
	p.Failed = drawn && p.Parts == 0 && p.Note == jobs.OwnFault
	if m.o.Model.Connected() {
		p.Calls = p.Parts - p.PartsRead - waiting
	}
	return p, op.Found(err, nil)
}

func (m *Memory) refineWhole(ctx context.Context, caller op.Caller, in library.ID) (GraphProgress, error) {
	p, err := m.getGraph(ctx, caller, in)
	switch {
	case err != nil:
	case p.Failed:
		err = m.o.DB.Write(ctx, func(tx *db.Tx) error { return m.Draw(ctx, tx, in.DocumentID, llm.Spender{}) })
	case !m.o.Model.Connected():
		err = op.Errorf(op.Conflict, "Finding more concepts needs an AI model, and none is connected. Ask whoever runs Meno to connect one.")
	case p.Status == "drawing":
		err = op.Errorf(op.Conflict, "Meno is still drawing this document's map. Try again in a moment.")
	default:
		err = m.o.DB.Write(ctx, func(tx *db.Tx) error {
			return m.queueParts(ctx, tx, task{Document: in.DocumentID, For: account.Spender(caller), Last: math.MaxInt32}, p.Parts)
		})
	}
	if err != nil {
		return p, err
	}
	return m.getGraph(ctx, caller, in)
}

// Refine has the model read the start of a section that a learner has opened, if it has not already.
func (m *Memory) Refine(ctx context.Context, tx *db.Tx, by llm.Spender, document string, teaching []gist.Piece) error {
	if !m.o.AutoGraph || len(teaching) == 0 {
		return nil
	}
	return m.queueParts(ctx, tx, task{document, by, teaching[0].Passage, teaching[len(teaching)-1].Passage}, fewParts)
}

const partsOfTask = `document_id = $1 AND last_number >= $2 AND first_number <= $3`

func (m *Memory) queueParts(ctx context.Context, tx *db.Tx, t task, most int) error {
	if !m.o.Model.Connected() {
		return nil
	}
	changed, err := tx.Exec(ctx, `
		UPDATE graph_parts SET status = $5 WHERE document_id = $1 AND status = $4 AND first_number IN
			(SELECT first_number FROM graph_parts WHERE `+partsOfTask+` AND status = $4 ORDER BY first_number LIMIT $6)`, t.Document, t.First, t.Last, unread, queued, most)
	if err != nil || changed == 0 {
		return err
	}
	return m.refining.Queue(ctx, tx, t)
}

type modelGraph struct {
	Concepts  []string `json:"concepts" maxItems:"12"`
	Relations []struct {
		From string       `json:"from"`
		Kind concept.Kind `json:"kind" enum:"prerequisite,part_of,example_of,related"`
		To   string       `json:"to"`
	} `json:"relations" maxItems:"15"`
}

// refine is the job in which the model reads one part. It queues itself for the next.
func (m *Memory) refine(ctx context.Context, t task) error {
	var first, last int
	err := m.o.DB.Row(ctx, `SELECT first_number, last_number FROM graph_parts WHERE `+partsOfTask+` AND status = $4 ORDER BY first_number LIMIT 1`,
		t.Document, t.First, t.Last, queued).Scan(&first, &last)
	if err != nil {
		return op.Found(err, nil)
	}
	g, err := m.readPart(ctx, t, first, last)
	switch until := llm.PausedUntil(err, m.o.Now()); {
	case !until.IsZero():
		_, storeErr := m.o.DB.Exec(ctx, `UPDATE graphs SET note = $2, paused_at = $3 WHERE document_id = $1`, t.Document, llm.Excuse(err), until)
		return cmp.Or(storeErr, jobs.Later(until))
	case errors.Is(err, llm.ErrBadReply), errors.Is(err, llm.ErrTooLong): // it would do no better again, and the built-in graph stands
		g = &concept.Graph{}
	case err != nil && !jobs.LastTry(ctx, err) && ignoreGone(err) != nil:
		return err
	case err != nil:
		return m.giveUp(context.WithoutCancel(ctx), t, llm.Excuse(err))
	}
	spans, err := m.o.Library.Spans(ctx, t.Document, first, last)
	mentions, relations := graphRows(t.Document, g, spans, true)
	ctx = context.WithoutCancel(ctx)
	return cmp.Or(err, m.o.DB.Write(ctx, func(tx *db.Tx) error {
		changed, err := tx.Exec(ctx, `UPDATE graph_parts SET status = $3 WHERE document_id = $1 AND first_number = $2 AND status <> $3`, t.Document, first, read)
		if err != nil || changed == 0 {
			return err
		}
		_, err = tx.Exec(ctx, `UPDATE graphs SET note = '', paused_at = NULL WHERE document_id = $1`, t.Document)
		return cmp.Or(err, insertNew(ctx, tx, mentionColumns, mentions), insertNew(ctx, tx, relationColumns, relations), m.refining.Queue(ctx, tx, t))
	}))
}

// giveUp leaves a task's parts to be asked for again.
func (m *Memory) giveUp(ctx context.Context, t task, why string) error {
	return m.o.DB.Write(ctx, func(tx *db.Tx) error {
		_, partsErr := tx.Exec(ctx, `UPDATE graph_parts SET status = $4 WHERE `+partsOfTask+` AND status = $5`, t.Document, t.First, t.Last, unread, queued)
		_, err := tx.Exec(ctx, `UPDATE graphs SET note = $2, paused_at = NULL WHERE document_id = $1`, t.Document, why)
		return cmp.Or(partsErr, err)
	})
}

func insertNew(ctx context.Context, tx *db.Tx, into string, rows [][]any) error {
	for _, row := range rows {
		if _, err := tx.Exec(ctx, `INSERT INTO `+into+` VALUES (`+db.Placeholders(1, len(row))+`) ON CONFLICT DO NOTHING`, row...); err != nil {
			return err
		}
	}
	return nil
}

func (m *Memory) readPart(ctx context.Context, t task, first, last int) (*concept.Graph, error) {
	const maxTokens = 800
	passages, err := m.o.Library.Passages(ctx, t.For.Account, t.Document, first, last)
	pieces, rolesErr := m.o.Library.Pieces(ctx, passages)
	teaching := gist.Split(pieces).Teaching
	if err := cmp.Or(err, rolesErr); err != nil || len(teaching) == 0 {
		return &concept.Graph{}, err
	}
	asked := m.o.Prompts.Fill("concept_graph", prompt.Values{"passages": gist.Quote(teaching)})
	found, _, err := llm.Structured[modelGraph](ctx, m.o.Model, asked.In(llm.Request{
		For: t.For, Purpose: "graph", Background: true, Fast: true, MaxTokens: maxTokens,
	}))
	return found.heldTo(teaching), err
}

// heldTo keeps only the concepts that the text names. The sentence that stands for each is the text's own.
func (found modelGraph) heldTo(teaching []gist.Piece) *concept.Graph {
	const longestSentence = 400
	g, first := &concept.Graph{}, map[string]int{}
	for _, name := range found.Concepts {
		name = prose.Line(prose.Plain(name), concept.LongestName)
		id, finder := concept.ID(name), concept.Finder{}
		finder.Add(id)
		for _, p := range teaching {
			for _, sentence := range gist.Sentences(p) {
				if len(finder.Find(sentence)) == 0 {
					continue
				}
				c := concept.Mention{Concept: id, Name: gist.Capital(name), Passage: p.Passage, Role: concept.Mentions}
				if first[id] == 0 {
					first[id], c.Role, c.Sentence = p.Passage, concept.Defines, prose.Line(sentence, longestSentence)
				}
				g.Mention(c)
			}
		}
	}
	for _, r := range found.Relations {
		from, to := concept.ID(r.From), concept.ID(r.To)
		if kind := concept.Kind(strings.ToLower(string(r.Kind))); slices.Contains(concept.Kinds, kind) {
			g.Relate(concept.Relation{From: from, To: to, Kind: kind, Passage: max(first[from], first[to])})
		}
	}
	return g
}

// ignoreGone ends a job quietly once its document has been deleted, or may no longer be read.
func ignoreGone(err error) error {
	if _, refused := errors.AsType[*op.Error](err); refused {
		return nil
	}
	return err
}
