package library

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"meno/internal/library/extract"
	"meno/internal/library/outline"
	"meno/internal/platform/db"
	"meno/internal/platform/jobs"
	"meno/internal/platform/pdf"
	"meno/internal/platform/unusable"
)

const (
	// A batch of pages becomes searchable together. The larger it is, the fewer rows a search reads.
	batchPages = 256
	batchTime  = time.Second
	// After a stint the job goes to the back of the queue if another file is in line, so that a book does not keep a worksheet waiting.
	stint, longestStint = 10 * time.Second, 40 * time.Second
	// pageTime is far more than a sound page needs.
	pageTime = 30 * time.Second
)

// read is the job that takes a document's text, carrying on from the last page that was stored.
func (l *Library) read(ctx context.Context, t task) error {
	select {
	case l.turn <- struct{}{}:
		l.inLine.Store(false)
		defer func() { <-l.turn }()
	case <-time.After(batchTime):
		l.inLine.Store(true)
		return jobs.Later(time.Now().Add(batchTime)) // so that files in line do not take up every worker
	}
	d, err := load(ctx, l.o.DB, t.Document)
	if err != nil || d.Status != Processing || d.scanning {
		return err
	}
	err = l.readFile(ctx, t, d)
	if sentence := unusable.Why(err); sentence != "" {
		return l.fail(context.WithoutCancel(ctx), d.ID, sentence)
	}
	return err
}

func (l *Library) giveUpReading(ctx context.Context, t task) error {
	return l.fail(ctx, t.Document, "Something went wrong in Meno while it read this. Send the file again to retry.")
}

func (l *Library) fail(ctx context.Context, id, why string) error {
	_, err := l.o.DB.Exec(ctx, `UPDATE documents SET status = $2, error = $3 WHERE id = $1 AND status = $4 AND NOT scanning`, id, Failed, why, Processing)
	return err
}

func (l *Library) readFile(ctx context.Context, t task, d record) error {
	data, err := l.o.Blobs.Get(ctx, blobFolder+d.ID)
	if err != nil {
		return err
	}
	if d.Kind == kindPDF {
		return l.readPDF(ctx, t, d, data)
	}
	pages := []page{{number: 1, source: unread}}
	if d.Kind != kindPhoto {
		texts, err := extract.Pages(d.Kind, data, l.o.Limits.Limits)
		if err != nil {
			return err
		}
		pages = numbered(texts)
	}
	for batch := range slices.Chunk(pages[min(d.PagesDone, len(pages)):], batchPages) {
		if err := l.storeBatch(ctx, d.ID, len(pages), batch); err != nil {
			return err
		}
	}
	return l.finish(ctx, t, nil)
}

func numbered(texts []string) []page {
	pages := make([]page, len(texts))
	for i, text := range texts {
		pages[i] = page{number: i + 1, source: fromFile, text: text}
	}
	return pages
}

func (l *Library) readPDF(ctx context.Context, t task, d record, data []byte) error {
	if err := l.o.PDF.Start(ctx); err != nil {
		return err
	}
	opened, interrupt := context.WithCancel(ctx)
	defer interrupt()
	file, err := l.o.PDF.Open(opened, data)
	if err != nil {
		return err
	}
	defer file.Close()
	if file.Pages > l.o.Limits.Pages {
		return l.o.Limits.TooManyPages()
	}
	watchdog := time.AfterFunc(pageTime, interrupt)
	defer watchdog.Stop()
	var batch []page
	began, stored := time.Now(), time.Now()
	for number := d.PagesDone + 1; number <= file.Pages; number++ {
		watchdog.Reset(pageTime)
		batch = append(batch, pageOfPDF(file, number))
		stuck := opened.Err() != nil
		if !stuck && number < file.Pages && len(batch) < batchPages && time.Since(stored) < batchTime {
			continue
		}
		if err := l.storeBatch(ctx, d.ID, file.Pages, batch); err != nil {
			return err
		}
		if batch, stored = nil, time.Now(); stuck || time.Since(began) > longestStint || time.Since(began) > stint && l.inLine.Load() {
			return l.o.DB.Write(ctx, func(tx *db.Tx) error { return l.reading.Queue(ctx, tx, t) })
		}
	}
	watchdog.Reset(pageTime)
	var bookmarks []outline.Entry
	for _, b := range file.Bookmarks() {
		bookmarks = append(bookmarks, outline.Entry{Title: b.Title, Depth: b.Depth, Page: b.Page})
	}
	return l.finish(ctx, t, bookmarks)
}

// pageOfPDF lets a damaged page cost only itself.
func pageOfPDF(file *pdf.Document, number int) page {
	lines, err := file.Lines(number)
	if err != nil {
		return page{number: number, source: damaged}
	}
	text, numbers := extract.Layout(lines)
	p := page{number: number, label: file.Label(number), margin: strings.Join(numbers, " "), source: fromFile, text: text}
	// A scan may carry a stamp or a running head as text.
	const stamp = 60
	if len(text) < stamp && file.IsPicture(number, len(lines) > 0) {
		p.source, p.text = unread, ""
	}
	return p
}

// fewScans are read without asking.
const fewScans = 3

// finish numbers the pages, finds the outline, and starts what needs a model.
func (l *Library) finish(ctx context.Context, t task, bookmarks []outline.Entry) error {
	pages, err := readPages(ctx, l.o.DB, t.Document)
	if err != nil {
		return err
	}
	relabelled := withLabels(pages)
	entries, source := outline.Find(bookmarks, forOutline(pages))
	roles := findRoles(pages, entries)
	scans := len(slices.DeleteFunc(slices.Clone(pages), func(p page) bool { return p.source != unread }))
	return l.change(ctx, t.Document, func(tx *db.Tx, d record) error {
		var err error
		for _, p := range relabelled {
			_, updateErr := tx.Exec(ctx, `UPDATE document_pages SET label = $3 WHERE document_id = $1 AND number = $2`, d.ID, p.number, p.label)
			err = cmp.Or(err, updateErr)
		}
		if !slices.Contains([]string{outline.Bookmarks, outline.Edited}, d.outlineSource) {
			err = cmp.Or(err, storeOutline(ctx, tx, d.ID, entries, source), storeRoles(ctx, tx, d.ID, roles))
		} else { // scans have been read since
			kept, readErr := readOutline(ctx, tx, d.ID)
			err = cmp.Or(err, readErr, storeRoles(ctx, tx, d.ID, findRoles(pages, kept)))
		}
		status, scanning := Ready, d.Status == Processing && !d.scanning && scans > 0 && scans <= fewScans && l.o.Model.SeesImages()
		switch {
		case scanning:
			status, err = Processing, cmp.Or(err, l.scanning.Queue(ctx, tx, t))
		case source == outline.Ranges && len(entries) > 1 && 2*scans < len(pages) && l.o.Model.Connected():
			err = cmp.Or(err, l.outlining.Queue(ctx, tx, t))
		}
		_, updateErr := tx.Exec(ctx, `UPDATE documents SET status = $2, scanning = $3, paused_at = NULL WHERE id = $1`, d.ID, status, scanning)
		if err == nil && !scanning {
			err = l.o.Outlined(ctx, tx, d.ID, t.spender())
		}
		return cmp.Or(err, updateErr, l.queueEmbedding(ctx, tx, t))
	})
}

// withLabels gives pages the numbers found on them, unless the file's own labels say more than their order. It returns those that changed.
func withLabels(pages []page) (changed []page) {
	candidates := make([][]string, len(pages))
	for i, p := range pages {
		if candidates[i] = strings.Fields(p.margin); p.label != "" && p.label != strconv.Itoa(p.number) {
			return nil
		}
	}
	for i, label := range outline.Labels(candidates) {
		if label != pages[i].label {
			pages[i].label = label
			changed = append(changed, pages[i])
		}
	}
	return changed
}
