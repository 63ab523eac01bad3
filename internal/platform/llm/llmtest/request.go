package llmtest

import (
	"encoding/json"
	"net/http"
	"strings"
)

// Request is a chat request as the provider saw it.
type Request struct {
	Model    string
	Messages []Message
	Header   http.Header
	Body     []byte
}

// Message is one message of a request; the system prompt is the first.
type Message struct {
	Role   string
	Text   string
	Images []string // data URLs
}

// Text joins the text of all the messages.
func (r Request) Text() string {
	texts := make([]string, len(r.Messages))
	for i, m := range r.Messages {
		texts[i] = m.Text
	}
	return strings.Join(texts, "\n")
}

func parseRequest(header http.Header, body []byte) (Request, error) {
	var wire struct {
		Model    string
		Messages []struct {
			Role    string
			Content content
		}
	}
	if err := json.Unmarshal(body, &wire); err != nil {
		return Request{}, err
	}
	request := Request{Model: wire.Model, Header: header.Clone(), Body: body}
	for _, m := range wire.Messages {
		request.Messages = append(request.Messages, Message{m.Role, m.Content.text, m.Content.images})
	}
	return request, nil
}

// content is a string, or a list of text and image parts.
type content struct {
	text   string
	images []string
}

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		return json.Unmarshal(data, &c.text)
	}
	var parts []struct {
		Text  string
		Image *struct{ URL string } `json:"image_url"`
	}
	if err := json.Unmarshal(data, &parts); err != nil {
		return err
	}
	for _, part := range parts {
		c.text += part.Text
		if part.Image != nil {
			c.images = append(c.images, part.Image.URL)
		}
	}
	return nil
}
