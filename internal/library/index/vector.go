package index

import (
	"math"
	"strings"
)

// Vector is a direction, kept as one signed byte to a dimension: a quarter of the size, and a cosine within about 0.01.
type Vector []byte

// NewVector scales a vector to fill the bytes' range.
func NewVector(values []float32) Vector {
	var largest float64
	for _, v := range values {
		largest = max(largest, math.Abs(float64(v)))
	}
	packed := make(Vector, len(values))
	for i, v := range values {
		if largest > 0 {
			packed[i] = byte(int8(math.Round(float64(v) / largest * math.MaxInt8))) //nolint:gosec // the sign is kept in the top bit
		}
	}
	return packed
}

// Cosine compares two vectors of one size.
func (v Vector) Cosine(other Vector) float64 {
	var dot, own, others int
	for i := range v {
		a, b := int(int8(v[i])), int(int8(other[i])) //nolint:gosec // as above
		dot, own, others = dot+a*b, own+a*a, others+b*b
	}
	return float64(dot) / max(1, math.Sqrt(float64(own)*float64(others)))
}

// PackVectors puts the vectors of a passage's pieces end to end.
func PackVectors(pieces [][]float32) (packed []byte) {
	for _, piece := range pieces {
		packed = append(packed, NewVector(piece)...)
	}
	return packed
}

// Nearest is the best cosine with any of some packed vectors of this one's size.
func (v Vector) Nearest(packed []byte) float64 {
	best := -1.0
	for ; len(packed) >= len(v) && len(v) > 0; packed = packed[len(v):] {
		best = max(best, v.Cosine(packed))
	}
	return best
}

// Prefixes are what a family of embedding models was trained to find before a query and before a passage.
func Prefixes(model string) (query, passage string) {
	switch name := strings.ToLower(model); {
	case strings.Contains(name, "nomic-embed"):
		return "search_query: ", "search_document: "
	case strings.Contains(name, "e5-"):
		return "query: ", "passage: "
	case strings.Contains(name, "embeddinggemma"):
		return "task: search result | query: ", "title: none | text: "
	}
	return "", ""
}
