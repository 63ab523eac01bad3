package grader

import (
	"context"

	"meno/internal/grader/paper"
	"meno/internal/platform/op"
	"meno/internal/platform/picture"
	"meno/internal/platform/unusable"
)

type imageID struct {
	questionID
	Number int `path:"number" minimum:"1"`
}

func (g *Grader) getImage(ctx context.Context, caller op.Caller, in imageID) (op.Download, error) {
	b, _, err := g.find(ctx, caller, in.ID)
	if err != nil {
		return op.Download{}, err
	}
	q, a, err := b.answerTo(in.Label)
	if err != nil {
		return op.Download{}, err
	}
	if all, _ := regions(q, a); in.Number <= len(all) {
		return download(g.crop(ctx, b, all[in.Number-1]))
	}
	return op.Download{}, errNoPicture
}

type pageID struct {
	gradingID
	Number int `path:"number" minimum:"1" doc:"Counted through all the answers' files."`
}

func (g *Grader) getPage(ctx context.Context, caller op.Caller, in pageID) (op.Download, error) {
	b, _, err := g.find(ctx, caller, in.ID)
	if err != nil {
		return op.Download{}, err
	}
	if pages := b.picturedPages(b.scripts[0]); in.Number <= len(pages) {
		return download(g.crop(ctx, b, paper.Region{Page: pages[in.Number-1].id, Box: picture.Whole}))
	}
	return op.Download{}, errNoPicture
}

func download(jpeg []byte, err error) (op.Download, error) {
	if sentence := unusable.Why(err); sentence != "" {
		err = op.Errorf(op.Invalid, "%s", sentence)
	}
	return op.Download{MediaType: picture.MediaType, Data: jpeg}, err
}
