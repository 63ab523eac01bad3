package author

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// reading is material in numbered parts, for a model that takes so many bytes of it at once. Material that fits is one part.
type reading struct {
	parts []string
	room  int
}

// leastOpening is the least of a part that tells what it is about.
const leastOpening = 300

func divide(text string, room int) reading {
	r := reading{room: room}
	if len(text) <= room {
		r.parts = []string{text}
		return r
	}
	// Parts of half the room leave the plan more places to choose from. A long book has parts larger than the room.
	count := min(2*len(text)/room+1, max(room/leastOpening, 2))
	for ; count > 0 && text != ""; count-- {
		part := opening(text, max(len(text)/count, utf8.UTFMax))
		r.parts, text = append(r.parts, part), text[len(part):]
	}
	return r
}

// opening is at most so many bytes from the start of a text, ending at a break if one is near.
func opening(text string, most int) string {
	if len(text) <= most {
		return text
	}
	for _, gap := range []string{"\n\n", "\n", " "} {
		if at := strings.LastIndex(text[:most], gap); at > most*3/4 {
			return text[:at+len(gap)]
		}
	}
	for most > 0 && !utf8.RuneStart(text[most]) {
		most--
	}
	return text[:most]
}

// overview shares the room between the parts, so that the plan sees the end of the material as well as its start.
func (r reading) overview() (text string, shown int) {
	const label = len("[Part 000]\n\n[…]\n\n")
	if len(r.parts) == 1 {
		return "[Part 1]\n" + r.parts[0], len(r.parts[0])
	}
	var all strings.Builder
	for i, part := range r.parts {
		start := opening(part, max(r.room/len(r.parts)-label, 0))
		fmt.Fprintf(&all, "[Part %d]\n%s\n[…]\n\n", i+1, strings.TrimSpace(start))
		shown += len(start)
	}
	return all.String(), shown
}

// from is as much as fits from the start of a part, which counts from 1.
func (r reading) from(part int) string {
	return opening(strings.Join(r.parts[part-1:min(part+1, len(r.parts))], ""), r.room)
}

// caveat tells the author what the model will not see, if anything.
func (r reading) caveat() string {
	if len(r.parts) == 1 {
		return ""
	}
	_, shown := r.overview()
	return fmt.Sprintf("The input is too long for the model to read at once. The plan sees about %d%% of it: the start of each of %d parts, "+
		"spread over the whole. Each exercise then sees up to %d characters, from the start of its own part.",
		max(1, 100*shown/len(strings.Join(r.parts, ""))), len(r.parts), r.room)
}
