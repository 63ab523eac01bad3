package classroom

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"strconv"
	"strings"
	"time"

	"meno/internal/account"
	"meno/internal/account/class"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/platform/sheet"
	"meno/internal/tutor"
	"meno/internal/tutor/difficulty"
)

// each visits every record of a query, a page at a time, so that no export holds them all.
func (d *Dashboard) each(ctx context.Context, q query, visit func(Record) error) error {
	const page = 1000
	for before := op.Newest; ; {
		records, err := d.records(ctx, q, before, page)
		for _, r := range records {
			if before = placeOf(r); err == nil {
				err = visit(r)
			}
		}
		if err != nil || len(records) < page {
			return err
		}
	}
}

func (d *Dashboard) exportResults(ctx context.Context, caller op.Caller, in Filter) (op.Download, error) {
	q, err := d.filter(ctx, caller.ID, in)
	return op.Download{MediaType: sheet.MediaType, Name: "meno-results.csv", Write: func(w io.Writer) error {
		table, err := sheet.NewWriter(w, "learner", "problem", "category", "skill", "difficulty", "status", "key", "turns", "wrong_turns", "hints", "top_hint",
			"quiz_right", "quiz_total", "transfer", "confidence", "flags", "started_utc", "last_turn_utc", "learner_id", "problem_id")
		if err == nil {
			err = d.each(ctx, q, func(r Record) error { return table.Write(cells(r)...) })
		}
		if err != nil {
			return err
		}
		return table.Close()
	}}, err
}

func cells(r Record) []string {
	tags := cmp.Or(r.Tags, &tutor.Tags{})
	var right, total, confidence string
	if r.Confidence != nil {
		right, total, confidence = strconv.Itoa(r.QuizRight), strconv.Itoa(r.QuizTotal), strconv.FormatFloat(*r.Confidence, 'f', 2, 64)
	}
	return []string{
		r.Learner, r.Problem.Text, tags.CategoryName, tags.SkillName, tags.Difficulty, r.Status, r.KeyBasis,
		strconv.Itoa(r.Turns), strconv.Itoa(r.WrongTurns), strconv.Itoa(r.Hints), strconv.Itoa(r.TopHint), right, total, r.Transfer, confidence,
		strings.Join(r.Flags, " "), r.CreatedAt.Format(time.DateTime), r.UpdatedAt.Format(time.DateTime), r.LearnerID, r.ID,
	}
}

func (d *Dashboard) exportTraining(ctx context.Context, caller op.Caller, in class.ID) (op.Download, error) {
	q, err := d.filter(ctx, caller.ID, Filter{Scope: Scope{ID: in}})
	return op.Download{MediaType: "application/jsonl; charset=utf-8", Name: "meno-training.jsonl", Write: func(w io.Writer) error {
		lines := json.NewEncoder(w)
		return d.each(ctx, q, func(r Record) error {
			example, ok, err := d.o.Tutor.Example(ctx, r.LearnerID, r.ID)
			if !ok {
				return err
			}
			return lines.Encode(example)
		})
	}}, err
}

// TrainingSet describes every real learner's problems, for whoever can run commands on the server.
func (d *Dashboard) TrainingSet(ctx context.Context) (examples []difficulty.Example, err error) {
	problems, err := db.All(ctx, d.o.DB, func(row db.Row) (p [2]string, err error) {
		err = row.Scan(&p[0], &p[1])
		return p, err
	}, `SELECT p.account_id, p.id FROM problems p JOIN accounts a ON a.id = p.account_id
		WHERE a.role IN ($1, $2) AND a.id NOT IN (SELECT account_id FROM class_members m JOIN classes c ON c.id = m.class_id WHERE c.sample)
		ORDER BY p.id`, account.Guest, account.Learner)
	for _, p := range problems {
		example, ok, err := d.o.Tutor.Example(ctx, p[0], p[1])
		if err != nil {
			return nil, err
		}
		if ok {
			examples = append(examples, example)
		}
	}
	return examples, err
}
