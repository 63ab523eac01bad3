package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"path/filepath"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"meno/internal/maths/practice"
	"meno/internal/memory"
	"meno/internal/platform/db"
	"meno/internal/platform/jobs"
)

const (
	pieces, terms, loggedEvents = 100_000, 1500, 10_000
	recallRounds                = 300
)

// veteran is a learner with a long past, and a book with a full graph.
type veteran struct {
	*learner
	id       string
	subtopic memory.Subtopic
	database *db.DB
}

// recall times what memory adds to a turn for a learner with 100,000 pieces of evidence. Its own calls are timed in
// this process, on the server's database, and whole turns are then compared with a new learner's.
func recall(ctx context.Context, r *rig) (figures []figure, err error) {
	s, err := r.serve(ctx, "recall")
	if err != nil {
		return nil, err
	}
	defer s.stop()
	v := &veteran{}
	if v.database, err = db.Open(ctx, filepath.Join(r.folder, "recall"), ""); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, v.database.Close()) }()
	if err := v.live(ctx, s); err != nil {
		return nil, err
	}
	var today [2]response
	for i := range today {
		if today[i], err = send(ctx, http.MethodGet, s.URL+"/api/v1/today", v.header, nil); err != nil {
			return nil, err
		}
	}
	inSolve, inStudy, err := v.timeCalls(ctx)
	turns, turnsErr := v.compareTurns(ctx, s)
	if err := cmp.Or(err, turnsErr); err != nil {
		return nil, err
	}
	novice := milliseconds("Whole turn in Solve, a new learner: p50", turns[0].percentile(50))
	return []figure{
		milliseconds("Memory's part of a turn in Solve: p50", inSolve.percentile(50)).atMost(2),
		milliseconds("Memory's part of a turn in Solve: p95", inSolve.percentile(95)),
		milliseconds("Memory's part of a turn in Study: p50", inStudy.percentile(50)).atMost(2),
		milliseconds("Memory's part of a turn in Study: p95", inStudy.percentile(95)),
		novice, milliseconds("Whole turn in Solve, 100,000 pieces of evidence: p50", turns[1].percentile(50)).atMost(novice.value + 2),
		milliseconds("Today, when the whole log is played again", today[0].took),
		milliseconds("Today, otherwise", today[1].took),
	}, nil
}

func term(n int) string { return fmt.Sprintf("zorb%d effect", max(n, 0)) }

func (v *veteran) live(ctx context.Context, s *server) (err error) {
	var book strings.Builder
	for n := range terms {
		if n%3 == 0 {
			fmt.Fprintf(&book, "## Topic%d\n\n", n)
		}
		fmt.Fprintf(&book, "A **%s** is the slow change that follows each %s. It hides the %s.\n\n", term(n), term(n-1), term(n-7))
	}
	if v.learner, err = s.guest(ctx, plainJSON); err != nil {
		return err
	}
	if _, err := v.shelve(ctx, "book.md", []byte(book.String()), wait); err != nil {
		return err
	}
	err = cmp.Or(v.awaitGraphs(ctx), v.database.Row(ctx, `SELECT account_id, id FROM documents WHERE account_id IS NOT NULL`).Scan(&v.id, &v.subtopic.Document))
	evidence, events, skills := make([][]any, pieces), make([]memory.Event, loggedEvents), practice.Skills()
	for i := range evidence {
		skill := []string{skills[i/2%len(skills)].ID, "concept:" + term(i/2%terms)}[i%2]
		evidence[i] = []any{db.NewID(), v.id, "step", "bench", skill, []string{memory.Right, memory.Right, memory.Wrong}[i%3], 0, "", db.Now().Add(time.Duration(i-pieces) * 5 * time.Minute)}
	}
	for i := range events {
		events[i] = memory.Event{Role: []string{memory.ByLearner, memory.ByTutor}[i%2], Text: strings.Repeat("Why does it follow? ", 2+i%2*8), At: db.Now()}
	}
	return cmp.Or(err, v.database.Write(ctx, func(tx *db.Tx) error {
		return cmp.Or(tx.Insert(ctx, "evidence (id, account_id, kind, source_id, skill, outcome, hint_level, mistake, created_at)", evidence),
			memory.Remember(ctx, tx, v.id, "bench", v.subtopic, events))
	}))
}

// awaitGraphs waits until the concepts of all of a learner's documents have been drawn.
func (l *learner) awaitGraphs(ctx context.Context) error {
	var shelf struct{ Documents []struct{ ID string } }
	err := l.call(ctx, "GET /api/v1/documents?limit=100", nil, &shelf)
	for _, d := range shelf.Documents {
		for graph := (struct{ Status string }{}); err == nil && graph.Status != "ready"; {
			err = cmp.Or(wait(), l.call(ctx, "GET /api/v1/documents/"+d.ID+"/graph", nil, &graph))
		}
	}
	return err
}

// timeCalls makes the calls that a turn makes. Its writes are timed inside their transaction, since the turn commits anyway.
func (v *veteran) timeCalls(ctx context.Context) (inSolve, inStudy timings, err error) {
	m := memory.New(memory.Options{DB: v.database, Jobs: jobs.New(v.database, slog.New(slog.DiscardHandler), prometheus.NewRegistry()), Now: db.Now})
	for round := 0; round < recallRounds && err == nil; round++ {
		n, began := 7+round*(terms-7)/recallRounds, time.Now()
		question, answer := "Why does the "+term(n)+" happen?", "It follows each "+term(n-1)+", and it hides the "+term(n-7)+"."
		if err := v.read(ctx, m, question, answer); err != nil {
			return nil, nil, err
		}
		reading := time.Since(began)
		err = v.database.Write(ctx, func(tx *db.Tx) error {
			began := time.Now()
			err := memory.Record(ctx, tx, memory.Evidence{Learner: v.id, Kind: memory.Step, Skill: "addition", Item: question, Outcome: memory.Right, At: db.Now()})
			inSolve, began = append(inSolve, time.Since(began)), time.Now()
			err = cmp.Or(err, memory.Record(ctx, tx, memory.Evidence{Learner: v.id, Kind: memory.Talk, Skill: "concept:" + term(n), Outcome: memory.Asked, At: db.Now()}),
				memory.Record(ctx, tx, memory.Evidence{Learner: v.id, Kind: memory.Talk, Skill: "concept:" + term(n-1), Outcome: memory.Shown, At: db.Now()}),
				memory.Remember(ctx, tx, v.id, "bench", v.subtopic, []memory.Event{{Role: memory.ByLearner, Text: question, At: db.Now()}, {Role: memory.ByTutor, Text: answer, At: db.Now()}}))
			inStudy = append(inStudy, reading+time.Since(began))
			return err
		})
	}
	return inSolve, inStudy, err
}

func (v *veteran) read(ctx context.Context, m *memory.Memory, question, answer string) error {
	asked, askedErr := m.Named(ctx, v.id, v.subtopic.Document, question)
	around, aroundErr := m.Around(ctx, v.id, v.subtopic.Document, asked)
	summary, summaryErr := m.Summary(ctx, v.id, v.subtopic, memory.SummaryChars)
	used, usedErr := m.Named(ctx, v.id, v.subtopic.Document, answer)
	_, topicErr := m.Acquaintances(ctx, v.id, asked...)
	_, metErr := m.Acquaintances(ctx, v.id, used...)
	_, coveredErr := m.Covered(ctx, v.id, v.subtopic.Document)
	if err := cmp.Or(coveredErr, askedErr, aroundErr, summaryErr, usedErr, topicErr, metErr); err != nil || len(around.Facts) > 0 && len(summary) > 0 && len(used) > 0 {
		return err
	}
	return errors.New("memory found nothing to add")
}

// compareTurns takes lessons turn and turn about, so that a slow spell falls on both learners alike.
func (v *veteran) compareTurns(ctx context.Context, s *server) (turns [2]timings, err error) {
	const rounds = 20
	for range rounds {
		novice, err := s.guest(ctx, plainJSON)
		if err != nil {
			return turns, err
		}
		for i, l := range []*learner{novice, v.learner} {
			took, err := l.takeLessons(ctx)
			if turns[i] = append(turns[i], took...); err != nil {
				return turns, err
			}
		}
	}
	return turns, nil
}
