package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

const (
	leastEmbeddingBatch = 100 // Gemini's
	// OpenAI's limits, on one input and on one call.
	maxInputTokens = 8192
	maxBatchTokens = 300_000
	// maxVectorBytes is room for 4,096 numbers, written out one to a line.
	maxVectorBytes = 128 << 10
)

// Space is where vectors lie. Store it with them: vectors compare only within
// one Space, as two models' do not mix even when they are of one size.
type Space struct {
	Model string
	Size  int
}

// Embeddings holds a vector for each text, in the texts' order.
type Embeddings struct {
	Space   Space
	Vectors [][]float32
}

// Embed turns texts into vectors, in as many calls as the provider's limits need.
// If any text is blank or too long, no call is made.
func (c *Client) Embed(ctx context.Context, caller Caller, texts []string) (Embeddings, error) {
	c = c.current()
	m := c.vectors
	if m == nil {
		return Embeddings{}, ErrNotConnected
	}
	for i, text := range texts {
		switch {
		case strings.TrimSpace(text) == "":
			return Embeddings{}, fmt.Errorf("embedding: text %d is empty", i)
		case estimateTokens(text) > maxInputTokens:
			return Embeddings{}, fmt.Errorf("embedding: text %d is over %d tokens: %w", i, maxInputTokens, ErrTooLong)
		}
	}
	all := Embeddings{Space: Space{Model: m.name}}
	most := leastEmbeddingBatch
	if m.provider.url == c.config.URL {
		most = cmp.Or(presets[c.config.Provider].embeddingBatch, most)
	}
	for len(texts) > 0 {
		batch := firstBatch(texts, most)
		body, _ := json.Marshal(object{"model": m.name, "input": batch}) // only strings
		err := c.runErrand(ctx, caller, m, errand{
			path: "embeddings", contentType: jsonType, body: body, texts: batch,
			maxReplyBytes: int64(len(batch)+1) * maxVectorBytes,
			read:          func(reply []byte) (Usage, bool) { return all.add(reply, batch) },
		})
		if err != nil {
			return Embeddings{}, err
		}
		texts = texts[len(batch):]
	}
	return all, nil
}

// firstBatch counts a byte as a token, which no tokenizer exceeds.
func firstBatch(texts []string, most int) []string {
	tokens := 0
	for i, text := range texts {
		if tokens += len(text); i == most || i > 0 && tokens > maxBatchTokens {
			return texts[:i]
		}
	}
	return texts
}

type wireVector struct {
	Index     int
	Embedding []float32
}

// add takes a reply if it has one vector for each text, all of the size of those before.
func (e *Embeddings) add(reply []byte, batch []string) (Usage, bool) {
	var r struct {
		Data  []wireVector
		Usage struct {
			Prompt int `json:"prompt_tokens"`
		}
	}
	if json.Unmarshal(reply, &r) != nil || len(r.Data) != len(batch) {
		return Usage{}, false
	}
	slices.SortStableFunc(r.Data, func(a, b wireVector) int { return cmp.Compare(a.Index, b.Index) })
	numbered := r.Data[len(r.Data)-1].Index != 0 // a server may give no indexes
	estimate := 0
	for i, vector := range r.Data {
		e.Space.Size = cmp.Or(e.Space.Size, len(vector.Embedding))
		if e.Space.Size == 0 || len(vector.Embedding) != e.Space.Size || numbered && vector.Index != i {
			return Usage{}, false
		}
		e.Vectors = append(e.Vectors, vector.Embedding)
		estimate += estimateTokens(batch[i])
	}
	return Usage{Input: cmp.Or(max(r.Usage.Prompt, 0), estimate)}, true
}
