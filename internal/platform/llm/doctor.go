package llm

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strings"
	"time"
)

// Health is the result of a check.
type Health string

// A Warning leaves the part working; Failed does not.
const (
	OK      Health = "ok"
	Warning Health = "warning"
	Failed  Health = "failed"
)

// Finding is the result of trying one part, in sentences for the owner.
type Finding struct {
	Part   string // such as "text model"
	Model  string // empty if none is configured
	Health Health
	Detail string // what happened
	Fix    string // what to do about it, if anything
}

// A part is one use of a model.
type part struct {
	name, setting, model string
	images               bool
}

// Check tries each configured model with a tiny request, past the breaker and
// outside the ledger. It stops at a fault that they would all share.
func (c *Client) Check(ctx context.Context) []Finding {
	if c = c.current(); !c.Connected() {
		return []Finding{{
			Part: "text model", Health: OK, Detail: "No model is connected, so the built-in tutor words every turn.",
			Fix: fmt.Sprintf("To connect one, set %s and %s, or %s and %s.", settingProvider, settingKey, settingURL, settingModel),
		}}
	}
	var findings []Finding
	for _, p := range c.parts() {
		finding, cause := c.checkPart(ctx, p)
		findings = append(findings, finding)
		if ctx.Err() != nil || cause == faultUnreachable || cause.ofServer() {
			break
		}
	}
	return findings
}

// parts lists each model once for text and once for images.
func (c *Client) parts() []part {
	var parts []part
	seen := map[part]bool{}
	for _, p := range []part{
		{"text model", settingModel, c.config.Model, false},
		{"fallback model", settingFallback, c.config.Fallback, false},
		{"fast model", settingFast, c.config.Fast, false},
		{"vision model", settingVision, c.config.Vision, true},
		{"vision fallback", settingVisionFallback, c.config.VisionFallback, true},
	} {
		if use := (part{model: p.model, images: p.images}); p.model != "" && !seen[use] {
			seen[use] = true
			parts = append(parts, p)
		}
	}
	return parts
}

func (c *Client) checkPart(ctx context.Context, p part) (Finding, fault) {
	unmetered := *c
	unmetered.config.Ledger = nil
	// Background time-outs are longer, which tells a slow model from a dead one.
	probe := &call{Client: &unmetered, request: Request{Purpose: "doctor", Background: true, Messages: p.question()}}
	err := probe.converse(ctx, newModel(p.model, c.config))

	finding := Finding{Part: p.name, Model: p.model, Health: Failed}
	failed := failure(err)
	switch {
	case ctx.Err() != nil:
		finding.Detail, finding.Fix = "The check was stopped before the model answered.", "Run it again."
		return finding, ""
	case failed == nil && p.images && !namesColours(probe.reply.Text):
		failed = &Error{fault: faultNoImages}
	case failed == nil:
		finding.Health, finding.Detail, finding.Fix = c.judgeSpeed(probe.firstToken)
		return finding, ""
	}
	finding.Detail, finding.Fix = c.advise(ctx, p, failed)
	return finding, failed.fault
}

func (c *Client) judgeSpeed(firstToken time.Duration) (health Health, detail, fix string) {
	limit, setting := c.config.FirstTokenTimeout, settingFirstToken
	if c.config.ReplyTimeout < limit {
		limit, setting = c.config.ReplyTimeout, settingReplyTimeout
	}
	detail = fmt.Sprintf("It began to answer after %v.", firstToken.Round(time.Millisecond))
	if firstToken <= limit/2 {
		return OK, detail, ""
	}
	// A lesson's prompt is longer than this one, so half the limit is already close.
	return Warning, fmt.Sprintf("%s Meno gives up after %v.", detail, limit),
		fmt.Sprintf("If it is as slow a second time, raise %s to %v, or choose a smaller model.",
			setting, (3*firstToken).Truncate(time.Second)+time.Second)
}

func (p part) question() []Message {
	if !p.images {
		return []Message{{Role: User, Text: "Reply with the one word: ready"}}
	}
	return []Message{{Role: User, Text: "Name the two colours in this picture, in English.", Images: []Image{testCard()}}}
}

// testCard is half blue and half yellow. Some servers drop an image and let the
// model guess, so only the right colours show that it was seen.
func testCard() Image {
	const side = 64
	card := image.NewPaletted(image.Rect(0, 0, side, side),
		color.Palette{color.RGBA{B: 255, A: 255}, color.RGBA{R: 255, G: 255, A: 255}})
	for i := len(card.Pix) / 2; i < len(card.Pix); i++ {
		card.Pix[i] = 1
	}
	var data bytes.Buffer
	_ = png.Encode(&data, card) // a buffer takes every write
	return Image{MediaType: "image/png", Data: data.Bytes()}
}

func namesColours(text string) bool {
	text = strings.ToLower(text)
	return strings.Contains(text, "blue") && strings.Contains(text, "yellow")
}
