package grader

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"meno/internal/account/class"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/platform/pdf"
	"meno/internal/platform/unusable"
)

const mostScripts = 300

type scriptsOrder struct {
	setID
	Answers    []op.File `json:"answers" doc:"A file for each learner, or with one of the next two fields a long scan or a run of photos."`
	PagesEach  int       `json:"pages_each,omitempty" minimum:"1" maximum:"200" doc:"Every learner has so many pages."`
	FirstPages string    `json:"first_pages,omitempty" maxLength:"2000" doc:"Where each learner's pages start, if they differ." example:"1, 3, 6"`
}

// addScripts stores learners' papers, which are opened but wait to be marked until the teacher has seen the cost.
func (g *Grader) addScripts(ctx context.Context, caller op.Caller, in scriptsOrder) (Set, error) {
	b, err := g.findSet(ctx, caller, in.ID, "")
	if err != nil {
		return Set{}, err
	}
	_, err = class.Active(ctx, g.o.DB, caller.ID, b.class)
	uploads, admitErr := g.admit(ctx, ofAnswers, in.Answers)
	if err := cmp.Or(err, admitErr); err != nil {
		return Set{}, err
	}
	piles, err := g.deal(ctx, uploads, in)
	if err != nil {
		return Set{}, err
	}
	for _, pile := range piles {
		if err := g.keep(ctx, b, pile); err != nil {
			return Set{}, err
		}
	}
	return g.changeSet(ctx, caller, in.setID, func(tx *db.Tx, b *bundle) (err error) {
		if len(b.scripts)+len(piles) > mostScripts {
			return op.Errorf(op.Invalid, "A class set holds at most %d papers.", mostScripts)
		}
		for _, pile := range piles {
			s := &script{id: db.NewID(), fileName: pile[0].name, stage: held, createdAt: g.o.Now()}
			err = cmp.Or(err, s.insert(ctx, tx, b.id), g.insertFiles(ctx, tx, b.id, s.id, pile))
		}
		return err
	})
}

// deal makes a pile of files for each learner. A long scan is cut up, so that each learner's pages can be shown and deleted by themselves.
func (g *Grader) deal(ctx context.Context, uploads []upload, in scriptsOrder) (piles [][]upload, err error) {
	if in.PagesEach == 0 && strings.TrimSpace(in.FirstPages) == "" {
		return slices.Collect(slices.Chunk(uploads, 1)), nil
	}
	if !slices.ContainsFunc(uploads, func(u upload) bool { return u.kind == kindPDF }) {
		starts, err := in.starts(len(uploads))
		for i := 1; i < len(starts); i++ {
			piles = append(piles, uploads[starts[i-1]-1:starts[i]-1])
		}
		return piles, err
	}
	for _, u := range uploads {
		if u.kind != kindPDF || len(uploads) > 1 && in.PagesEach == 0 {
			return nil, op.Errorf(op.Invalid, "Send the scan by itself, without other files.")
		}
		err := g.withPDF(ctx, u.data, func(d *pdf.Document) error {
			starts, err := in.starts(d.Pages)
			for i := 1; i < len(starts) && err == nil; i++ {
				part, first, last := u, starts[i-1], starts[i]-1
				if part.name = fmt.Sprintf("%s, pages %d to %d", u.name, first, last); first == last {
					part.name = fmt.Sprintf("%s, page %d", u.name, first)
				}
				part.data, err = d.Cut(first, last)
				piles = append(piles, []upload{part})
			}
			return err
		})
		if sentence := unusable.Why(err); sentence != "" {
			piles = append(piles, []upload{{file: file{role: ofAnswers, name: u.name, kind: kindPDF, error: sentence}}})
		} else if err != nil {
			return nil, err
		}
	}
	return piles, nil
}

// starts lists each learner's first page, and then one past the last page.
func (in scriptsOrder) starts(pages int) (starts []int, err error) {
	if in.PagesEach > 0 && pages%in.PagesEach != 0 {
		return nil, op.Errorf(op.Invalid, "There are %d pages, which do not share out at %d each. Check for a missing page, or give each learner's first page.", pages, in.PagesEach)
	}
	for first := 1; in.PagesEach > 0 && first <= pages; first += in.PagesEach {
		starts = append(starts, first)
	}
	for field := range strings.FieldsSeq(strings.ReplaceAll(in.FirstPages, ",", " ")) {
		first, err := strconv.Atoi(field)
		if err != nil || in.PagesEach > 0 || first > pages || len(starts) == 0 && first != 1 || len(starts) > 0 && first <= starts[len(starts)-1] {
			return nil, op.Errorf(op.Invalid, "Give either the pages for each learner, or their first pages in order from 1, such as “1, 3, 6”. The last page is %d.", pages)
		}
		starts = append(starts, first)
	}
	if len(starts) == 0 || len(starts) > mostScripts {
		return nil, op.Errorf(op.Invalid, "A class set holds from 1 to %d papers.", mostScripts)
	}
	return append(starts, pages+1), nil
}
