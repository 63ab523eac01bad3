package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"

	"meno/internal/eval/search"
	"meno/internal/platform/config"
	"meno/internal/platform/db"
	"meno/internal/platform/llm"
)

type searchEvalCommand struct {
	Folder  string  `arg:"" help:"It holds passages.jsonl, with id, doc and text, and questions.jsonl, with question and the ids of its passages."`
	AtLeast float64 `placeholder:"PERCENT" help:"Fail if fewer questions than this have a right passage in the top three."`
	JSON    bool    `name:"json" help:"Print the report as JSON."`
}

// Run uses the configured embedding model, and on PostgreSQL a schema that it drops afterwards.
func (s searchEvalCommand) Run(ctx context.Context, c console, cfg config.Config) (err error) {
	set, err := s.read()
	if err != nil {
		return err
	}
	url, database := "", "SQLite"
	if cfg.DatabaseURL != "" {
		var drop func() error
		if url, drop, err = db.Scratch(ctx, cfg.DatabaseURL); err != nil {
			return fmt.Errorf("MENO_DATABASE_URL: %w", err)
		}
		database = "PostgreSQL"
		defer func() { err = errors.Join(err, drop()) }()
	}
	var model llm.Config
	if cfg.Model.Embedding != "" {
		model = cfg.Model
	}
	subject, err := openSubject(ctx, cfg, model, url)
	if err != nil {
		return err
	}
	report, err := search.Measure(ctx, subject, set, model.Embedding != "")
	if err := errors.Join(err, subject.Close()); err != nil {
		return err
	}
	if s.JSON {
		err = json.NewEncoder(c.out).Encode(report)
	} else {
		_, err = fmt.Fprintf(c.out, "%d questions on %d documents, on %s, with %s.\nA right passage is first for %d (%.1f%%), and in the top three for %d (%.1f%%).\n",
			report.Questions, report.Documents, database, cmp.Or(model.Embedding, "no embeddings"),
			report.First, report.Percent(report.First), report.TopThree, report.Percent(report.TopThree))
	}
	if err == nil && report.Percent(report.TopThree) < s.AtLeast {
		err = fmt.Errorf("that is below %g%%", s.AtLeast)
	}
	return err
}

func (s searchEvalCommand) read() (set search.Set, err error) {
	known := map[string]search.Passage{}
	err = readCases([]string{filepath.Join(s.Folder, "passages.jsonl")}, func(from origin, p search.Passage) error {
		if p.Doc == "" || p.Text == "" {
			return errors.New(`a passage needs "doc" and "text"`)
		}
		known[from.id], set.Passages = p, append(set.Passages, p)
		return nil
	})
	if err != nil {
		return set, err
	}
	err = readCases([]string{filepath.Join(s.Folder, "questions.jsonl")}, func(_ origin, in struct {
		Question string
		Passages []string
	},
	) error {
		q := search.Question{Text: in.Question}
		for _, id := range in.Passages {
			if q.Right = append(q.Right, known[id]); known[id].Doc == "" {
				return fmt.Errorf("there is no passage %q", id)
			}
		}
		if set.Questions = append(set.Questions, q); q.Text == "" || len(q.Right) == 0 {
			return errors.New(`a question needs "question" and "passages"`)
		}
		return nil
	})
	return set, err
}
