package photo

import (
	"context"
	"errors"
	"net/http"

	"meno/internal/account"
	"meno/internal/platform/blob"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/platform/picture"
)

// Photo is a photo and what was read in it.
type Photo struct {
	ID         string   `json:"id"`
	Kind       Kind     `json:"kind" enum:"problem,working"`
	Status     string   `json:"status" enum:"read,blank,failed,no_model,concern" doc:"Unless it is read, there is a note in place of the text."`
	Text       string   `json:"text" doc:"The best reading so far, for the learner to confirm or edit."`
	Note       string   `json:"note,omitempty" doc:"Plain text to show the learner."`
	Source     string   `json:"source,omitempty" enum:"model,pdf" doc:"Whether a model read it, or it was copied from a PDF's own text."`
	Confidence *float64 `json:"confidence,omitempty" doc:"The model's own estimate, from 0 to 1, if it gave one."`
	Sure       bool     `json:"sure" doc:"The confidence is 0.8 or more."`
	Rereading  bool     `json:"rereading" doc:"It is being read again in the background, so the text may change."`
	Changed    bool     `json:"changed" doc:"The text is a second reading, which replaced the first."`
	Page       int      `json:"page,omitempty" doc:"Which page of a PDF it is."`
	Pages      int      `json:"pages,omitempty" doc:"How many pages that PDF has."`
}

type photoFile struct {
	File op.File `json:"file" doc:"A JPEG, PNG, WebP, HEIC or PDF file."`
	Kind Kind    `json:"kind,omitempty" enum:"problem,working" default:"problem" doc:"Whether it shows a problem to start, or working on one that is open."`
	Page int     `json:"page,omitempty" default:"1" minimum:"1" doc:"Which page of a PDF to read."`
}

type photoID struct {
	ID string `path:"id" doc:"The photo's id."`
}

// Register declares this package's operations. Each reading that is asked for counts as a turn.
func (p *Photos) Register(api *op.API, turns *op.Limit) {
	op.Register(api, op.Spec{
		Name:    "upload_photo",
		Route:   "POST /api/v1/photos",
		Summary: "Read a photo or a page of a PDF",
		Description: "Transcribes a picture of a problem or of working. Show the text to the learner to confirm or edit, " +
			"then pass it with photo_id to create_problem or take_turn. A photo that is not used is deleted after a day.",
		Who: op.SignedIn, Limit: turns, Status: http.StatusCreated, MaxFileBytes: p.o.Picture.MB << 20,
	}, p.upload)

	op.Register(api, op.Spec{
		Name:        "retry_photo",
		Route:       "POST /api/v1/photos/{id}/readings",
		Summary:     "Try again to read a photo",
		Description: "Asks the model again about a photo whose status is failed or no_model. Any other is returned as it is.",
		Who:         op.SignedIn, Limit: turns,
	}, p.retry)

	op.Register(api, op.Spec{
		Name:        "get_photo",
		Route:       "GET /api/v1/photos/{id}",
		Summary:     "Get a photo's reading",
		Description: "Returns the best reading so far of one of the learner's photos.",
		Who:         op.SignedIn,
	}, p.get)

	op.Register(api, op.Spec{
		Name:        "get_photo_image",
		Route:       "GET /api/v1/photos/{id}/image",
		Summary:     "Get a photo's picture",
		Description: "Returns one of the learner's photos as a JPEG: upright, scaled down and with no metadata.",
		Who:         op.SignedIn,
	}, p.image)

	op.Register(api, op.Spec{
		Name:        "delete_photo",
		Route:       "DELETE /api/v1/photos/{id}",
		Summary:     "Discard a photo",
		Description: "Deletes a photo that the learner has not used. One that they have used goes with its problem.",
		Who:         op.SignedIn,
	}, p.discard)
}

func (p *Photos) upload(ctx context.Context, caller op.Caller, in photoFile) (Photo, error) {
	page, err := p.pageOf(ctx, in.File.Data, in.Page)
	if err != nil {
		return Photo{}, err
	}
	first, err := p.transcribe(ctx, account.Spender(caller), in.Kind, page.JPEG, "")
	readings := []reading{first}
	if err != nil && page.text != "" {
		copied := reading{source: fromPDF, took: page.textTook}
		p.accept(ctx, caller.ID, in.Kind, &copied, transcript{Text: page.text})
		p.metrics.count(copied)
		readings = append(readings, copied)
	}

	ph := photo{id: db.NewID(), owner: caller.ID, kind: in.Kind, page: page.number, pages: page.of}
	if err := p.o.Blobs.Put(ctx, blobKey(ph.id), page.JPEG); err != nil {
		return Photo{}, err
	}
	err = p.o.DB.Write(ctx, func(tx *db.Tx) error {
		if err := insertPhoto(ctx, tx, ph, p.o.Now()); err != nil {
			return err
		}
		return p.recordFirst(ctx, tx, caller, ph, readings...)
	})
	if err != nil {
		return Photo{}, err
	}
	p.dropOldest(ctx, caller.ID)
	ph.readings = readings
	ph.rereading = ph.first().doubtful()
	return p.show(ph), nil
}

func (p *Photos) retry(ctx context.Context, caller op.Caller, in photoID) (Photo, error) {
	ph, err := readPhoto(ctx, p.o.DB, caller.ID, in.ID)
	if err != nil {
		return Photo{}, err
	}
	if outcome := ph.first().outcome; ph.problemID != "" || outcome != failed && outcome != noModel {
		return p.show(ph), nil
	}
	jpeg, err := p.jpeg(ctx, ph)
	if err != nil {
		return Photo{}, err
	}
	again, _ := p.transcribe(ctx, account.Spender(caller), ph.kind, jpeg, "") // the reading says how it failed
	err = p.o.DB.Write(ctx, func(tx *db.Tx) error {
		now, err := lockPhoto(ctx, tx, ph)
		if err != nil || now.problemID != "" || len(now.readings) != len(ph.readings) {
			return err // it was used, or read by another request, meanwhile
		}
		return p.recordFirst(ctx, tx, caller, ph, again)
	})
	if err != nil {
		return Photo{}, err
	}
	return p.get(ctx, caller, in)
}

// recordFirst stores attempts at a first reading, and queues a second look if the last of them is in doubt.
func (p *Photos) recordFirst(ctx context.Context, tx *db.Tx, caller op.Caller, ph photo, readings ...reading) error {
	if err := p.record(ctx, tx, ph, readings...); err != nil || !readings[len(readings)-1].doubtful() {
		return err
	}
	return p.queueReread(ctx, tx, caller, ph.id)
}

func (p *Photos) get(ctx context.Context, caller op.Caller, in photoID) (Photo, error) {
	ph, err := readPhoto(ctx, p.o.DB, caller.ID, in.ID)
	if err != nil {
		return Photo{}, err
	}
	return p.show(ph), nil
}

func (p *Photos) show(ph photo) Photo {
	best := ph.first()
	if second, ok := ph.second(); ok && (second.outcome == worrying || second.supersedes(best, p.o.Maths)) {
		best = second
	}
	shown := Photo{
		ID: ph.id, Kind: ph.kind, Status: best.outcome, Note: best.note, Source: best.source,
		Sure: best.sure(), Rereading: ph.rereading, Page: ph.page, Pages: ph.pages,
	}
	if best.outcome == read {
		shown.Text, shown.Confidence, shown.Changed = best.text, best.confidence, best.second
	}
	return shown
}

func (p *Photos) image(ctx context.Context, caller op.Caller, in photoID) (op.Download, error) {
	return p.Image(ctx, caller.ID, in.ID)
}

// Image gives one of a learner's photos. The caller decides who may see it.
func (p *Photos) Image(ctx context.Context, owner, id string) (op.Download, error) {
	ph, err := readPhoto(ctx, p.o.DB, owner, id)
	if err != nil {
		return op.Download{}, err
	}
	jpeg, err := p.jpeg(ctx, ph)
	return op.Download{MediaType: picture.MediaType, Data: jpeg}, err
}

func (p *Photos) jpeg(ctx context.Context, ph photo) ([]byte, error) {
	data, err := p.o.Blobs.Get(ctx, blobKey(ph.id))
	if errors.Is(err, blob.ErrNotFound) {
		return nil, errNoPhoto
	}
	return data, err
}
