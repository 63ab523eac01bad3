// Package voice turns a learner's speech into text, and Meno's text into speech. It keeps neither.
package voice

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"regexp"
	"strings"
	"unicode"

	"meno/internal/account"
	"meno/internal/library/prose"
	"meno/internal/maths/expr"
	"meno/internal/maths/spoken"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/quiz"
	"meno/internal/safety"
)

// Voice is the operations of speaking and listening.
type Voice struct {
	Model  *llm.Client
	Safety *safety.Safety
	// Name is the provider's name for the voice that reads aloud.
	Name    string
	Limits  expr.Limits
	AudioMB int
}

// megabyte is as providers count, or a recording could be let in that is too long for them.
const megabyte = 1_000_000

// Register declares the operations, at so many a minute.
func (v Voice) Register(api *op.API, perMinute int) {
	op.Register(api, op.Spec{
		Name: "transcribe_speech", Route: "POST /api/v1/speech/transcripts", Summary: "Turn speech into text",
		Description: "Gives the words of a recording, with any maths as it would be typed. Have the learner confirm that before it is marked. The recording is not kept.",
		Who:         op.SignedIn, Limit: op.PerLearner(perMinute, "recordings"), MaxFileBytes: v.AudioMB * megabyte, Unkept: true,
	}, v.transcribe)
	op.Register(api, op.Spec{
		Name: "script_speech", Route: "POST /api/v1/speech/scripts", Summary: "Make a text ready to be read aloud",
		Description: "Puts a text's maths into words, and splits it so that the first piece can start playing early. It calls no model.",
		Who:         op.SignedIn, Limit: op.PerLearner(perMinute, "readings"), ReadOnly: true,
	}, v.script)
	op.Register(api, op.Spec{
		Name: "speak", Route: "POST /api/v1/speech", Summary: "Read aloud",
		Description: "Returns one piece from script_speech as MP3, from the speech model.",
		Who:         op.SignedIn, Limit: op.PerLearner(perMinute, "pieces of speech"), ReadOnly: true, NoTool: "its audio is for a browser to play",
	}, v.speak)
}

type recording struct {
	File op.File `json:"file" doc:"WAV, WebM, Ogg, MP3, MP4 or FLAC."`
}

// Heard is what was said.
type Heard struct {
	quiz.Wording
	HasMaths bool   `json:"has_maths"`
	Care     string `json:"care,omitempty" doc:"The fixed reply to signs of harm. Show it in place of the text."`
}

func (v Voice) transcribe(ctx context.Context, caller op.Caller, in recording) (Heard, error) {
	mediaType := sniff(in.File.Data)
	switch {
	case !v.Model.Hears():
		return Heard{}, op.Errorf(op.Conflict, "Answering by voice needs a speech-to-text model, and none is connected. Ask whoever runs Meno to connect one.")
	case len(in.File.Data) == 0:
		return Heard{}, op.Errorf(op.Invalid, "That recording is empty. Try again.")
	case mediaType == "":
		return Heard{}, op.Errorf(op.Invalid, "That file is not a recording in WAV, WebM, Ogg, MP3, MP4 or FLAC.")
	}
	said, err := v.Model.Transcribe(ctx, llm.Caller{For: account.Spender(caller), Purpose: "transcribe"}, llm.Audio{MediaType: mediaType, Data: in.File.Data})
	if err != nil {
		return Heard{}, op.Errorf(op.Conflict, "%s Type it instead.", llm.Excuse(err))
	}
	if said = prose.Line(noises.ReplaceAllString(said, ""), len(said)); !strings.ContainsFunc(said, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		return Heard{}, op.Errorf(op.Invalid, "I couldn't hear any words. Try again, a little closer to the microphone.")
	}
	// A child may say something and then never send it.
	if care, err := v.Safety.Check(ctx, caller, safety.Alert{Place: "voice", Text: said}); care != "" || err != nil {
		return Heard{Care: care}, err
	}
	text, hasMaths := spoken.Hear(said, v.Limits)
	return Heard{Wording: quiz.Word(text, v.Limits), HasMaths: hasMaths}, nil
}

// Whisper writes such things as [BLANK_AUDIO].
var noises = regexp.MustCompile(`\[[A-Z_ ]{4,}\]`)

// sniff tells a recording's format by its content, and is empty for anything else.
func sniff(data []byte) string {
	const frameSync = 0xE0
	switch kind := http.DetectContentType(data); {
	case kind == "audio/wave", kind == "audio/mpeg", kind == "video/webm":
		return kind
	case kind == "application/ogg":
		return "audio/ogg"
	case bytes.HasPrefix(data, []byte("fLaC")):
		return "audio/flac"
	case len(data) < 8:
	case string(data[4:8]) == "ftyp":
		return "audio/mp4"
	case data[0] == 0xFF && data[1]&frameSync == frameSync:
		return "audio/mpeg"
	}
	return ""
}

type text struct {
	Text string `json:"text" maxLength:"60000" doc:"Plain text or light Markdown, with $LaTeX$."`
}

// Script is a text as it is to be said.
type Script struct {
	Pieces []string `json:"pieces"`
}

func (v Voice) script(_ context.Context, _ op.Caller, in text) (Script, error) {
	return Script{Pieces(in.Text, v.Limits)}, nil
}

type piece struct {
	Text string `json:"text" minLength:"1" maxLength:"1000"`
}

// Speech is a piece of speech. It is not a download, whose text would have to be in its address.
type Speech struct {
	MediaType string `json:"media_type"`
	Data      []byte `json:"base64"`
}

func (v Voice) speak(ctx context.Context, caller op.Caller, in piece) (Speech, error) {
	for audio, err := range v.Model.Speak(ctx, llm.Caller{For: account.Spender(caller), Purpose: "speak"}, v.Name, in.Text) {
		switch {
		case errors.Is(err, llm.ErrNotConnected):
			return Speech{}, op.Errorf(op.Conflict, "No speech model is connected. Use the browser's own voice.")
		case err != nil:
			return Speech{}, op.Errorf(op.Conflict, "%s", llm.Excuse(err))
		default:
			return Speech{MediaType: audio.MediaType, Data: audio.Data}, nil
		}
	}
	return Speech{}, op.Errorf(op.Invalid, "There is nothing there to say.")
}
