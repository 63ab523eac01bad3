package memory

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"meno/internal/library"
	"meno/internal/library/gist"
	"meno/internal/memory/concept"
	"meno/internal/platform/db"
	"meno/internal/platform/jobs"
	"meno/internal/platform/llm"
)

// A part's statuses. They are stored.
const (
	unread = "unread"
	queued = "queued"
	read   = "read"
)

const (
	// partChars fits the smallest context that Meno supports.
	partChars = 6000
	// fewParts are read by the model without asking: all of some short notes, or the start of a section.
	fewParts = 3
)

// Draw queues a document's graph, in the transaction that stores its outline.
func (m *Memory) Draw(ctx context.Context, tx *db.Tx, document string, by llm.Spender) error {
	_, err := tx.Exec(ctx, `
		INSERT INTO graphs (document_id, drawn, note) VALUES ($1, FALSE, '')
		ON CONFLICT (document_id) DO UPDATE SET drawn = FALSE, note = CASE WHEN graphs.note = $2 THEN '' ELSE graphs.note END`, document, jobs.OwnFault)
	return cmp.Or(err, m.drawing.Queue(ctx, tx, task{Document: document, For: by}))
}

// drawMissing is for documents from before there were graphs.
func (m *Memory) drawMissing(ctx context.Context) error {
	ids, err := db.All(ctx, m.o.DB, db.Column[string], `SELECT id FROM documents WHERE status = $1 AND id NOT IN (SELECT document_id FROM graphs)`, library.Ready)
	for _, id := range ids {
		err = cmp.Or(err, m.o.DB.Write(ctx, func(tx *db.Tx) error { return m.Draw(ctx, tx, id, llm.Spender{}) }))
	}
	return err
}

// draw is the job that draws a graph with no model. It keeps what a model has added.
func (m *Memory) draw(ctx context.Context, t task) error {
	select {
	case m.turn <- struct{}{}:
		defer func() { <-m.turn }()
	case <-time.After(time.Second):
		return jobs.Later(time.Now().Add(time.Second))
	}
	whole, err := m.o.Library.Whole(ctx, t.Document)
	if err != nil {
		return ignoreGone(err)
	}
	var sections []concept.Section
	for _, s := range whole.Spans {
		sections = append(sections, concept.Section{Title: s.Title, Depth: s.Depth, First: s.First, Last: s.Last})
	}
	parts := gist.Split(whole.Pieces)
	mentions, relations := graphRows(t.Document, concept.Draw(sections, parts, m.o.Limits), whole.Spans, false)
	runs := divide(parts.Teaching)
	return m.o.DB.Write(ctx, func(tx *db.Tx) error {
		changed, err := tx.Exec(ctx, `UPDATE graphs SET drawn = TRUE WHERE document_id = $1`, t.Document)
		if err != nil || changed == 0 {
			return err
		}
		_, mentionsErr := tx.Exec(ctx, `DELETE FROM concept_mentions WHERE document_id = $1 AND NOT by_model`, t.Document)
		_, relationsErr := tx.Exec(ctx, `DELETE FROM concept_relations WHERE document_id = $1 AND NOT by_model`, t.Document)
		err = cmp.Or(mentionsErr, relationsErr, tx.Insert(ctx, mentionColumns, mentions), tx.Insert(ctx, relationColumns, relations), storeParts(ctx, tx, t.Document, runs))
		if err == nil && len(runs) > 0 && len(runs) <= fewParts && m.o.AutoGraph && t.For.Account != "" {
			t.Last = runs[len(runs)-1][1]
			err = m.queueParts(ctx, tx, t, fewParts)
		}
		if err != nil {
			return fmt.Errorf("store a graph: %w", err)
		}
		return nil
	})
}

func (m *Memory) giveUpDrawing(ctx context.Context, t task) error {
	_, err := m.o.DB.Exec(ctx, `UPDATE graphs SET drawn = TRUE, note = $2 WHERE document_id = $1 AND NOT drawn`, t.Document, jobs.OwnFault)
	return err
}

const (
	mentionColumns  = "concept_mentions (document_id, concept, passage, by_model, role, name, head, sentence, section_id)"
	relationColumns = "concept_relations (document_id, source, target, by_model, kind, passage)"
)

func graphRows(document string, g *concept.Graph, spans library.Spans, byModel bool) (mentions, relations [][]any) {
	for _, c := range g.Mentions {
		mentions = append(mentions, []any{document, c.Concept, c.Passage, byModel, int(c.Role), c.Name, concept.Head(c.Concept), c.Sentence, spans.Around(c.Passage)})
	}
	for _, r := range g.Relations {
		relations = append(relations, []any{document, r.From, r.To, byModel, string(r.Kind), r.Passage})
	}
	return mentions, relations
}

// divide cuts teaching into the runs of passages that a model reads at once.
func divide(teaching []gist.Piece) (runs [][2]int) {
	used := 0
	for _, p := range teaching {
		if used += len([]rune(p.Text)); len(runs) == 0 || used > partChars {
			runs, used = append(runs, [2]int{p.Passage}), len([]rune(p.Text))
		}
		runs[len(runs)-1][1] = p.Passage
	}
	return runs
}

// storeParts keeps the status of a part that has not changed, so that it is not paid for twice.
func storeParts(ctx context.Context, tx *db.Tx, document string, runs [][2]int) error {
	statuses := map[[2]int]string{}
	_, err := db.All(ctx, tx, func(row db.Row) (status string, err error) {
		var run [2]int
		err = row.Scan(&run[0], &run[1], &status)
		statuses[run] = status
		return status, err
	}, `DELETE FROM graph_parts WHERE document_id = $1 RETURNING first_number, last_number, status`, document)
	rows := make([][]any, len(runs))
	for i, run := range runs {
		rows[i] = []any{document, run[0], run[1], cmp.Or(statuses[run], unread)}
	}
	return cmp.Or(err, tx.Insert(ctx, "graph_parts (document_id, first_number, last_number, status)", rows))
}
