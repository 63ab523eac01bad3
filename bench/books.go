package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strings"
	"time"

	"meno/internal/platform/op/optest"
	"meno/internal/platform/pdf/pdftest"
)

// writer makes up words, which come as often as Zipf's law says.
type writer struct{ zipf *rand.Zipf }

func newWriter(seed uint64) writer {
	const vocabulary = 60_000
	return writer{rand.NewZipf(rand.New(rand.NewPCG(seed, 0)), 1.1, 12, vocabulary)}
}

func (w writer) words(count int) string {
	syllables := strings.Fields("ba co de fi gu ha jo ki lu ma no pe qua ri so tu va wi xo zu")
	words := make([]string, count)
	for i := range words {
		for n := w.zipf.Uint64() + 20; n > 0; n /= 20 {
			words[i] += syllables[n%20]
		}
	}
	return strings.Join(words, " ")
}

// book has 45 lines of 12 words on each page, and a heading on every tenth.
func book(pages int) []byte {
	w, all := newWriter(uint64(pages)), make([]pdftest.Page, pages)
	for i := range all {
		content := "BT 15 TL 60 780 Td "
		if i%10 == 0 {
			content += fmt.Sprintf("/F 18 Tf (Chapter %d %s) Tj T* T* ", 1+i/10, w.words(2))
		}
		lines := make([]string, 45)
		for j := range lines {
			lines[j] = "(" + w.words(12) + ".) Tj T* "
		}
		content += "/F 10 Tf " + strings.Join(lines, "")
		all[i] = pdftest.Page{Width: 595, Height: 842, Content: content + "ET"}
	}
	return pdftest.File(all...)
}

// shelve uploads a file, and calls meanwhile until it has been read.
func (l *learner) shelve(ctx context.Context, name string, file []byte, meanwhile func() error) (time.Duration, error) {
	body, form := optest.Form(optest.Part{Name: "file", FileName: name, Content: string(file)})
	header, began := l.header.Clone(), time.Now()
	header.Set("Content-Type", form["Content-Type"])
	r, err := send(ctx, http.MethodPost, l.url+"/api/v1/documents", header, []byte(body))
	for err == nil {
		var d struct{ ID, Status, Error string }
		if err := json.Unmarshal(r.body, &d); err != nil || d.Status == "ready" {
			return time.Since(began), err
		}
		if d.Status == "failed" {
			return 0, fmt.Errorf("read %s: %s", name, d.Error)
		}
		if err = meanwhile(); err == nil {
			r, err = send(ctx, http.MethodGet, l.url+"/api/v1/documents/"+d.ID, l.header, nil)
		}
	}
	return 0, err
}

const glance = 50 * time.Millisecond

func wait() error {
	time.Sleep(glance)
	return nil
}

// readBook starts a server on the same data as any before it, and so with its cache.
func readBook(ctx context.Context, r *rig, pages int, meanwhile func(*server) error) (time.Duration, error) {
	s, err := r.serve(ctx, "books")
	if err != nil {
		return 0, err
	}
	defer s.stop()
	l, err := s.guest(ctx, plainJSON)
	if err != nil {
		return 0, err
	}
	return l.shelve(ctx, "book.pdf", book(pages), func() error { return meanwhile(s) })
}

// books times a PDF from its upload until all of it can be searched.
func books(ctx context.Context, r *rig) (figures []figure, err error) {
	var peak int
	watch := func(s *server) error {
		now, err := footprintOf(ctx, s.Process().Pid)
		peak = max(peak, now.resident)
		return cmp.Or(err, wait())
	}
	var took [3]time.Duration
	var peaks [3]int
	for i, pages := range []int{1, 300, 2000} {
		if took[i], err = readBook(ctx, r, pages, watch); err != nil {
			return nil, err
		}
		peaks[i], peak = peak, 0
	}
	var turns timings
	_, err = readBook(ctx, r, 1000, func(s *server) error {
		l, err := s.guest(ctx, plainJSON)
		if err != nil {
			return err
		}
		took, err := l.takeLessons(ctx)
		turns = append(turns, took...)
		return cmp.Or(err, wait())
	})
	if err != nil {
		return nil, err
	}
	return []figure{
		seconds("A first PDF, while PDFium is compiled", took[0]),
		seconds("300 pages, until searchable", took[1]).atMost(6),
		megabytes("300 pages, peak memory", peaks[1]).atMost(250),
		seconds("2,000 pages, until searchable", took[2]).atMost(took[1].Seconds() * 2000 / 300),
		megabytes("2,000 pages, peak memory", peaks[2]),
		milliseconds("Turn while a book is read: p50", turns.percentile(50)),
		milliseconds("Turn while a book is read: p95", turns.percentile(95)).atMost(25),
	}, nil
}

func seconds(name string, d time.Duration) figure {
	return figure{name: name, value: d.Seconds(), format: "%.2f s"}
}

// searches times BM25 over one learner's 25 documents, each of 2,000 passages of 110 words.
func searches(ctx context.Context, r *rig) ([]figure, error) {
	const documents, passages, queries = 25, 2000, 300
	s, err := r.serve(ctx, "search")
	if err != nil {
		return nil, err
	}
	defer s.stop()
	l, err := s.guest(ctx, plainJSON)
	w := newWriter(0)
	for range documents {
		var text strings.Builder
		for range passages {
			fmt.Fprintf(&text, "### %s\n\n%s.\n\n", w.words(2), w.words(108)) // a heading starts a passage
		}
		if err == nil {
			_, err = l.shelve(ctx, "notes.md", []byte(text.String()), wait)
		}
	}
	if err != nil {
		return nil, err
	}
	if err := l.awaitGraphs(ctx); err != nil {
		return nil, err
	}
	took := make(timings, queries)
	for i := range took {
		found, err := send(ctx, http.MethodGet, s.URL+"/api/v1/search?q="+url.QueryEscape("what is the "+w.words(2+i%5)), l.header, nil)
		if err != nil || !strings.Contains(string(found.body), `"found":true`) {
			return nil, cmp.Or(err, errors.New("a search found nothing"))
		}
		took[i] = found.took
	}
	return []figure{
		milliseconds("Search among 50,000 passages: p50", took.percentile(50)),
		milliseconds("Search among 50,000 passages: p95", took.percentile(95)).atMost(25),
	}, nil
}
