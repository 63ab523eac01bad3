package library

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"time"

	"meno/internal/library/index"
	"meno/internal/library/prose"
	"meno/internal/platform/db"
	"meno/internal/platform/jobs"
	"meno/internal/platform/llm"
)

const (
	// embedTogether is how many passages one job embeds.
	embedTogether = 64
	// pieceChars is about the 128 tokens that small models are trained on. One vector for a whole passage
	// would blur the sentence that answers among those that do not.
	pieceChars = 500
)

// queueEmbedding starts a document toward the configured model's vectors, if there is one.
func (l *Library) queueEmbedding(ctx context.Context, tx *db.Tx, t task) error {
	model := l.o.Model.EmbeddingModel()
	if model == "" {
		return nil
	}
	_, err := tx.Exec(ctx, `UPDATE documents SET space = $2 WHERE id = $1`, t.Document, model)
	return cmp.Or(err, l.embed.Queue(ctx, tx, t))
}

// Reindex queues the documents whose vectors are another model's, at the install's cost. Until a passage has
// its new vector it is found by its words alone.
func (l *Library) Reindex(ctx context.Context) error {
	model := l.o.Model.EmbeddingModel()
	if model == "" {
		return nil
	}
	stale, err := db.All(ctx, l.o.DB, db.Column[string], `SELECT id FROM documents WHERE space <> $1 AND status = $2`, model, Ready)
	for _, id := range stale {
		queueErr := l.change(ctx, id, func(tx *db.Tx, d record) error {
			if d.space == model { // another replica has queued it
				return nil
			}
			return l.queueEmbedding(ctx, tx, task{Document: id})
		})
		if !errors.Is(queueErr, errNoDocument) {
			err = cmp.Or(err, queueErr)
		}
	}
	return err
}

// embedPassages is the job that gives some passages their vectors, and queues itself for the next.
func (l *Library) embedPassages(ctx context.Context, t task) error {
	model := l.o.Model.EmbeddingModel()
	_, prefix := index.Prefixes(model)
	var texts []string
	starts := []int{0}
	numbers, err := db.All(ctx, l.o.DB, func(row db.Row) (number int, err error) {
		var text string
		err = row.Scan(&number, &text)
		for _, piece := range prose.Pieces(text, pieceChars) {
			texts = append(texts, prefix+piece)
		}
		starts = append(starts, len(texts))
		return number, err
	}, `
		SELECT number, text FROM passages p WHERE document_id = $1 AND NOT EXISTS (
			SELECT 1 FROM passage_vectors v WHERE v.document_id = $1 AND v.number = p.number AND v.model = $2)
		ORDER BY number LIMIT $3`, t.Document, model, embedTogether)
	if err != nil || len(numbers) == 0 || model == "" {
		return err
	}
	made, err := l.o.Model.Embed(ctx, llm.Caller{For: t.spender(), Purpose: "embed", Background: true}, texts)
	if until := llm.PausedUntil(err, l.o.Now()); !until.IsZero() {
		return jobs.Later(until)
	}
	if err != nil && jobs.LastTry(ctx, err) {
		l.o.Log.WarnContext(ctx, "a document is searched by its words until the embedding model answers", "error", err)
		return jobs.Later(time.Now().Add(time.Hour))
	}
	if err != nil {
		return err
	}
	return l.change(ctx, t.Document, func(tx *db.Tx, _ record) error {
		for i, number := range numbers {
			_, err := tx.Exec(ctx, `
				INSERT INTO passage_vectors (document_id, number, model, dimensions, vectors) VALUES ($1, $2, $3, $4, $5)
				ON CONFLICT (document_id, number) DO UPDATE SET model = $3, dimensions = $4, vectors = $5`,
				t.Document, number, made.Space.Model, len(made.Vectors[0]), index.PackVectors(made.Vectors[starts[i]:starts[i+1]]))
			if err != nil {
				return err
			}
		}
		if len(numbers) < embedTogether {
			return nil
		}
		return l.embed.Queue(ctx, tx, t)
	})
}

// byMeaning scores every passage that has a vector in the query's space. With no such model, or one that fails, it gives none.
func (l *Library) byMeaning(ctx context.Context, who llm.Spender, s scope, query string) (index.Scores, error) {
	const patience = 5 * time.Second
	model := l.o.Model.EmbeddingModel()
	if model == "" {
		return nil, nil
	}
	prefix, _ := index.Prefixes(model)
	timed, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	made, err := l.o.Model.Embed(timed, llm.Caller{For: who, Purpose: "search"}, []string{prefix + query})
	if err != nil {
		l.o.Log.DebugContext(ctx, "a search goes by words alone", "error", err)
		return nil, ctx.Err()
	}
	wanted, scores, resized := index.NewVector(made.Vectors[0]), index.Scores{}, map[string]bool{}
	_, err = db.All(ctx, l.o.DB, func(row db.Row) (none struct{}, err error) {
		var id string
		var number, dimensions int
		var vectors sql.RawBytes
		err = row.Scan(&id, &number, &dimensions, &vectors)
		if at, ok := s.places[id]; dimensions != len(wanted) {
			resized[id] = true
		} else if ok && s.allows(at, number) {
			scores[index.NewRef(at, number)] = wanted.Nearest(vectors)
		}
		return none, err
	}, `SELECT document_id, number, dimensions, vectors FROM passage_vectors WHERE document_id IN (`+s.among+`) AND model = $3`, s.reader, s.only, model)
	for id := range resized { // another model has been put behind the same name
		err = cmp.Or(err, l.change(ctx, id, func(tx *db.Tx, _ record) error {
			_, err := tx.Exec(ctx, `DELETE FROM passage_vectors WHERE document_id = $1 AND dimensions <> $2`, id, len(wanted))
			return cmp.Or(err, l.queueEmbedding(ctx, tx, task{Document: id}))
		}))
	}
	return scores, err
}
