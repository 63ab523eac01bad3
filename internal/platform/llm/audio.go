package llm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"mime"
	"mime/multipart"
	"strings"
	"unicode"
)

const (
	maxRecordingBytes = 25_000_000
	maxSpeechRunes    = 4096
)

// Audio is a recording, or a piece of speech.
type Audio struct {
	MediaType string // such as "audio/webm;codecs=opus"
	Data      []byte
}

// Transcribe returns the words in a recording of up to 25 MB. Silence has none.
func (c *Client) Transcribe(ctx context.Context, caller Caller, recording Audio) (string, error) {
	c = c.current()
	m := c.ears
	ending := fileEnding(recording.MediaType)
	switch {
	case m == nil:
		return "", ErrNotConnected
	case len(recording.Data) == 0:
		return "", errors.New("the recording is empty")
	case len(recording.Data) > maxRecordingBytes:
		return "", fmt.Errorf("the recording is over 25 MB: %w", ErrTooLong)
	case ending == "":
		return "", errors.New("the recording is not WebM, Ogg, MP3, MP4, WAV or FLAC")
	}

	var body bytes.Buffer // which takes every write
	form := multipart.NewWriter(&body)
	_ = form.WriteField("model", m.name)
	file, _ := form.CreateFormFile("file", "recording."+ending)
	_, _ = file.Write(recording.Data)
	_ = form.Close()

	var heard struct{ Text *string }
	err := c.runErrand(ctx, caller, m, errand{
		path: "audio/transcriptions", contentType: form.FormDataContentType(), body: body.Bytes(), maxReplyBytes: maxResponseBytes,
		read: func(reply []byte) (Usage, bool) {
			if json.Unmarshal(reply, &heard) != nil || heard.Text == nil {
				return Usage{}, false
			}
			return Usage{Output: estimateTokens(*heard.Text)}, true
		},
	})
	if err != nil {
		return "", err
	}
	return strings.TrimSpace(*heard.Text), nil
}

// fileEnding is how servers tell a recording's format. It is empty for one that they do not take.
func fileEnding(mediaType string) string {
	name, _, _ := mime.ParseMediaType(mediaType) // a bad parameter leaves the name
	kind, format, _ := strings.Cut(name, "/")
	if kind != "audio" && kind != "video" { // some browsers call any recording a video
		return ""
	}
	switch format = strings.TrimPrefix(format, "x-"); format {
	case "webm", "ogg", "mp3", "mp4", "m4a", "wav", "flac":
		return format
	case "mpeg":
		return "mp3"
	case "wave":
		return "wav"
	}
	return ""
}

// Speak reads a text aloud in one of the provider's voices. A long text comes in
// pieces, each fetched when the one before has been taken. An error ends them.
func (c *Client) Speak(ctx context.Context, caller Caller, voice, text string) iter.Seq2[Audio, error] {
	c = c.current()
	return func(yield func(Audio, error) bool) {
		m := c.voice
		if m == nil {
			yield(Audio{}, ErrNotConnected)
			return
		}
		for passage := range passages(text, maxSpeechRunes) {
			if audio, err := c.speak(ctx, caller, m, voice, passage); !yield(audio, err) || err != nil {
				return
			}
		}
	}
}

func (c *Client) speak(ctx context.Context, caller Caller, m *service, voice, passage string) (Audio, error) {
	body, _ := json.Marshal(object{"model": m.name, "voice": voice, "input": passage, "response_format": "mp3"}) // only strings
	var audio Audio
	err := c.runErrand(ctx, caller, m, errand{
		path: "audio/speech", contentType: jsonType, body: body, texts: []string{passage}, maxReplyBytes: maxResponseBytes,
		read: func(reply []byte) (Usage, bool) {
			if start := bytes.TrimSpace(reply); len(start) == 0 || strings.ContainsRune("{[<", rune(start[0])) {
				return Usage{}, false // an error or a page
			}
			audio = Audio{MediaType: "audio/mpeg", Data: reply}
			return Usage{Input: estimateTokens(passage)}, true
		},
	})
	return audio, err
}

// passages splits a text into pieces of at most limit characters.
func passages(text string, limit int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for text = strings.TrimSpace(text); text != ""; {
			end := passageEnd(text, limit)
			if !yield(strings.TrimSpace(text[:end])) {
				return
			}
			text = strings.TrimSpace(text[end:])
		}
	}
}

// passageEnd prefers the end of a sentence, and then that of a word.
func passageEnd(text string, limit int) int {
	var sentence, word, count int
	var previous rune
	for at, r := range text {
		if unicode.IsSpace(r) {
			word = at
		}
		if r == '\n' || unicode.IsSpace(r) && strings.ContainsRune(".?!", previous) || strings.ContainsRune("。？！", previous) {
			sentence = at
		}
		if count == limit {
			return cmp.Or(sentence, word, at)
		}
		previous, count = r, count+1
	}
	return len(text)
}
