// Package memory owns what Meno knows of each learner: a log of evidence and the mastery that follows from it, the
// graph of concepts, where they are in each book, and what has been said there. Its rules are in the pure packages beside it.
package memory

import (
	"context"
	"embed"
	"encoding/json"
	"time"

	"meno/internal/account"
	"meno/internal/library"
	"meno/internal/maths/expr"
	"meno/internal/memory/fsrs"
	"meno/internal/platform/db"
	"meno/internal/platform/jobs"
	"meno/internal/platform/llm"
	"meno/internal/platform/prompt"
)

// Migrations creates this package's tables.
//
//go:embed migrations/*.sql
var Migrations embed.FS

// Options are what [New] needs.
type Options struct {
	DB      *db.DB
	Library *library.Library
	Model   *llm.Client
	Prompts *prompt.Book
	Jobs    *jobs.Queue
	// AutoGraph lets the model read short notes and opened sections without being asked.
	AutoGraph bool
	// CardsDue counts a learner's flashcards that are due, which belong to a floor above.
	CardsDue func(ctx context.Context, from db.Reader, learner string, today fsrs.Day) (int, error)
	Limits   expr.Limits
	Now      func() time.Time
}

// Memory is everybody's memory.
type Memory struct {
	o                 Options
	drawing, refining *jobs.Kind[task]
	// turn lets one graph be drawn at a time, which leaves a core for learners who are waiting.
	turn chan struct{}
}

// task is the arguments of each of this package's jobs.
type task struct {
	Document string      `json:"document"`
	For      llm.Spender `json:"for"`
	// First and Last are the numbers of the passages that a model is to read.
	First int `json:"first,omitempty"`
	Last  int `json:"last,omitempty"`
}

// New registers the jobs, and starts nothing.
func New(o Options) *Memory {
	m := &Memory{o: o, turn: make(chan struct{}, 1)}
	m.drawing = jobs.Register(o.Jobs, "draw_graph", m.draw).OnFailure(m.giveUpDrawing)
	m.refining = jobs.Register(o.Jobs, "refine_graph", m.refine).OnFailure(func(ctx context.Context, t task) error { return m.giveUp(ctx, t, jobs.OwnFault) })
	return m
}

// encode is for values that always marshal.
func encode(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

const ofOwnDocument = "document_id IN (SELECT id FROM documents WHERE account_id = $1)"

// Holdings are this package's tables.
var Holdings = []account.Holding{
	{
		Table: "evidence", Whose: account.Own, Old: "created_at < $1", Key: "id",
		Shown: "id account_id kind source_id skill name outcome hint_level mistake created_at document_id", Withheld: "item",
	},
	{Table: "learner_models", Whose: account.Own, Shown: "account_id time_zone evidence model"},
	{Table: "traces", Whose: account.Own, Shown: "account_id concept name trace updated_at"},
	{
		Table: "section_progress", Whose: account.Own, Old: "updated_at < $1", Key: "account_id, document_id, section_id",
		Shown: "account_id document_id section_id mark confusions opened_at updated_at",
	},
	{Table: "subtopic_events", Whose: account.Own, Old: "created_at < $1", Key: "id", Shown: "id account_id document_id section_id source_id role text brief created_at"},
	{Table: "graphs", Whose: ofOwnDocument, Shown: "document_id drawn note paused_at"},
	{Table: "graph_parts", Whose: ofOwnDocument, Shown: "document_id first_number last_number status"},
	{Table: "concept_mentions", Whose: ofOwnDocument, Shown: "document_id concept passage by_model role name head sentence section_id"},
	{Table: "concept_relations", Whose: ofOwnDocument, Shown: "document_id source target by_model kind passage"},
}
