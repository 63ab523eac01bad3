package extract

import (
	"bytes"
	"encoding/xml"
	"strings"
)

var errTooMuch = refuse("That file has too much in it to read. Split it, or save it as a PDF.")

// allowance bounds the work of a whole archive. Its unpacked size does not: a few kilobytes can name one part again and
// again, and XML takes many times its size in memory.
type allowance struct {
	limits Limits
	nodes  int // elements, texts and attributes
	copied int // bytes of text, which is copied once for each element around it
}

func (a *allowance) spend(token xml.Token, depth int) error {
	const mostNodes, usualDepth = 4 * mostElements, 16
	switch token := token.(type) {
	case xml.StartElement:
		a.nodes += len(token.Attr)
	case xml.CharData:
		a.copied += max(depth*len(token), usualDepth*len(bytes.TrimSpace(token)))
	}
	if a.nodes++; a.nodes > mostNodes {
		return errTooMuch
	}
	if a.copied/usualDepth > a.limits.mostText() {
		return a.limits.TooManyPages()
	}
	return nil
}

// startsCrowdedTag looks ahead, because the decoder gathers all of a tag's attributes before they can be counted.
// Their values may be long, as a picture's is.
func startsCrowdedTag(text string) bool {
	const longest = 10_000
	if !strings.HasPrefix(text, "<") || strings.HasPrefix(text, "<!") || strings.HasPrefix(text, "<?") {
		return false
	}
	for range longest {
		if text == "" || text[0] == '>' {
			return false
		}
		first := text[:1]
		if text = text[1:]; first == `"` || first == "'" {
			_, text, _ = strings.Cut(text, first)
		}
	}
	return true
}
