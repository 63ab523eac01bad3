// Package search measures search through the public routes: documents are uploaded as files, and all are searched together.
package search

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"meno/internal/eval"
	"meno/internal/library"
)

// Passage is a paragraph of the document Doc.
type Passage struct{ Doc, Text string }

// Question is answered by any of its Right passages.
type Question struct {
	Text  string
	Right []Passage
}

// Set has each document's passages in order.
type Set struct {
	Passages  []Passage
	Questions []Question
}

// Report counts the questions that found a right passage.
type Report struct {
	Documents int `json:"documents"`
	Questions int `json:"questions"`
	First     int `json:"first"`
	TopThree  int `json:"top_three"`
}

// Percent is a count's share of the questions.
func (r Report) Percent(count int) float64 { return 100 * float64(count) / float64(r.Questions) }

// Measure fails if embeddings were to take part and did not, since the figure would then be another.
func Measure(ctx context.Context, subject *eval.Subject, set Set, embeddings bool) (Report, error) {
	c, err := eval.SignIn(ctx, subject.Handler)
	if err != nil {
		return Report{}, err
	}
	ids, err := upload(ctx, c, set.Passages)
	if err := errors.Join(err, subject.Settle(ctx)); err != nil {
		return Report{}, err
	}
	report := Report{Documents: len(ids), Questions: len(set.Questions)}
	for _, q := range set.Questions {
		var found library.Results
		if err := c.Get(ctx, "search?limit=3&q="+url.QueryEscape(q.Text), &found); err != nil {
			return Report{}, err
		}
		if embeddings && !found.ByMeaning && found.Care == "" {
			return Report{}, errors.New("the embedding model did not answer: run meno doctor")
		}
		rank := slices.IndexFunc(found.Passages, func(p library.Passage) bool {
			return utf8.RuneCountInString(p.Text) <= library.PassageChars &&
				slices.ContainsFunc(q.Right, func(right Passage) bool { return ids[right.Doc] == p.Document && Overlap(p.Text, right.Text) })
		})
		if rank >= 0 {
			report.TopThree++
		}
		if rank == 0 {
			report.First++
		}
	}
	return report, nil
}

// Overlap reports whether two texts share at least half of the shorter, counted in runs of five words.
func Overlap(a, b string) bool {
	first, second := runs(a), runs(b)
	shared := 0
	for run := range first {
		if second[run] {
			shared++
		}
	}
	return shared > 0 && 2*shared >= min(len(first), len(second))
}

func runs(text string) map[string]bool {
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	length, all := min(5, len(words)), map[string]bool{}
	for i := range len(words) - length + 1 {
		all[strings.Join(words[i:i+length], " ")] = true
	}
	return all
}

// upload gives the documents' ids by their names.
func upload(ctx context.Context, c eval.Client, passages []Passage) (map[string]string, error) {
	texts, ids := map[string]string{}, map[string]string{}
	for _, p := range passages {
		texts[p.Doc] += p.Text + "\n\n"
	}
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		var made library.Document
		if err := c.Upload(ctx, "documents", &made, eval.File{Field: "file", Name: name + ".txt", Data: []byte(texts[name])}); err != nil {
			return nil, fmt.Errorf("upload %s: %w", name, err)
		}
		ids[name] = made.ID
	}
	return ids, nil
}
