package library

import (
	"context"
	"strconv"

	"meno/internal/library/index"
	"meno/internal/library/prose"
	"meno/internal/platform/op"
	"meno/internal/platform/picture"
	"meno/internal/platform/unusable"
)

type pageID struct {
	ID
	Number int `path:"page" minimum:"1" doc:"Counted from the file's first page."`
}

// Page is one page of a document.
type Page struct {
	Number   int           `json:"number"`
	Label    string        `json:"label,omitempty" doc:"The number printed on it."`
	Source   string        `json:"source" enum:"file,model,unread,damaged" doc:"Where its text came from, or why it has none."`
	Text     string        `json:"text" doc:"Light Markdown with $LaTeX$."`
	Blocks   []prose.Block `json:"blocks"`
	HasImage bool          `json:"has_image"`
}

type pageRequest struct {
	pageID
	Printed   bool   `query:"printed" doc:"Take the number as the one printed on the page, if any page has it."`
	Highlight string `query:"highlight" maxLength:"500" doc:"Words to mark as found."`
}

func (l *Library) page(ctx context.Context, reader string, in pageID) (record, Page, error) {
	d, err := l.find(ctx, reader, in.DocumentID)
	if err != nil {
		return d, Page{}, err
	}
	p := Page{Number: in.Number, HasImage: d.Kind == kindPDF || d.Kind == kindPhoto}
	var hidden bool
	err = l.o.DB.Row(ctx, `SELECT label, source, hidden, text FROM document_pages WHERE document_id = $1 AND number = $2`, d.ID, in.Number).
		Scan(&p.Label, &p.Source, &hidden, &p.Text)
	if hidden && d.owner != reader {
		return d, Page{}, op.Errorf(op.Forbidden, "That page has been hidden by the person who shared this.")
	}
	return d, p, op.Found(err, op.Errorf(op.NotFound, "There is no page %d yet. The last is %d.", in.Number, d.PagesDone))
}

func (l *Library) getPage(ctx context.Context, caller op.Caller, in pageRequest) (Page, error) {
	if in.Printed {
		err := l.o.DB.Row(ctx, `SELECT COALESCE(MIN(number), $3) FROM document_pages WHERE document_id = $1 AND label = $2`,
			in.DocumentID, strconv.Itoa(in.Number), in.Number).Scan(&in.Number)
		if err != nil {
			return Page{}, err
		}
	}
	d, p, err := l.page(ctx, caller.ID, in.pageID)
	if err == nil && d.owner == caller.ID { // reading it puts off its expiry, at the cost of one write a day
		_, err = l.o.DB.Exec(ctx, `UPDATE documents SET used_at = $2 WHERE id = $1 AND used_at < $3`, d.ID, l.o.Now(), l.o.Now().AddDate(0, 0, -1))
	}
	p.Blocks = highlight(p.Text, index.Set(in.Highlight))
	return p, err
}

func highlight(text string, terms map[string]bool) []prose.Block {
	return prose.Mark(prose.Blocks(text), func(words string) [][]int { return index.Places(words, terms) }, func(r prose.Run) prose.Run {
		r.Found = true
		return r
	})
}

func (l *Library) getImage(ctx context.Context, caller op.Caller, in pageID) (op.Download, error) {
	const side = 1600
	d, p, err := l.page(ctx, caller.ID, in)
	if err != nil {
		return op.Download{}, err
	}
	if !p.HasImage {
		return op.Download{}, op.Errorf(op.NotFound, "Only a PDF or a photo has pictures of its pages. Ask for this page's text.")
	}
	jpeg, err := l.picture(ctx, d, in.Number, side)
	if sentence := unusable.Why(err); sentence != "" {
		err = op.Errorf(op.Invalid, "%s", sentence)
	}
	return op.Download{MediaType: picture.MediaType, Data: jpeg}, err
}

// picture gives a page as a JPEG, whose longer side is so many pixels if it has to be drawn.
func (l *Library) picture(ctx context.Context, d record, number, side int) ([]byte, error) {
	// Only as many files are held in memory as PDFium can have open.
	select {
	case l.drawing <- struct{}{}:
		defer func() { <-l.drawing }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	data, err := l.o.Blobs.Get(ctx, blobFolder+d.ID)
	if err != nil || d.Kind == kindPhoto {
		return data, err
	}
	if err := l.o.PDF.Start(ctx); err != nil {
		return nil, err
	}
	timed, cancel := context.WithTimeout(ctx, pageTime)
	defer cancel()
	file, err := l.o.PDF.Open(timed, data)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	drawn, err := file.Render(number, side)
	if ctx.Err() == nil && timed.Err() != nil {
		return nil, unusable.File("That page takes too long to draw.")
	}
	if err != nil {
		return nil, err
	}
	encoded, err := picture.Encode(drawn)
	return encoded.JPEG, err
}
