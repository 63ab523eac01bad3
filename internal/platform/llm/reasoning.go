package llm

import (
	"strings"
	"unicode"
)

var reasoningTags = []string{"<think>", "</think>", "<thinking>", "</thinking>", "<thought>", "</thought>"}

// A reasoningFilter takes tagged reasoning out of a stream of text, however the
// tags are split. A closing tag alone makes reasoning of all that came before
// it, so text is shown early only when that is not to be feared.
type reasoningFilter struct {
	show    func(string) // nil if only the whole text is wanted
	trusted bool         // untagged text is the answer

	partial string // the start of what may be a tag
	inside  bool
	answer  strings.Builder
	shown   int // bytes of answer

	tagged   bool // a tag was seen
	unopened bool // a closing tag came alone
	released bool // something was shown
	leaked   bool // and it proved to be reasoning
}

func (f *reasoningFilter) write(text string) {
	text, f.partial = f.partial+text, ""
	for {
		at := strings.IndexByte(text, '<')
		if at < 0 {
			f.keep(text)
			break
		}
		f.keep(text[:at])
		tag, partial := tagAt(text[at:])
		if partial {
			f.partial = text[at:]
			break
		}
		if tag == "" {
			f.keep("<")
		} else {
			f.pass(tag)
		}
		text = text[at+max(len(tag), 1):]
	}
	if f.trusted {
		f.release()
	}
}

// tagAt returns the tag that text starts with, or reports that more text could make one.
func tagAt(text string) (tag string, partial bool) {
	for _, tag := range reasoningTags {
		if strings.HasPrefix(text, tag) {
			return tag, false
		}
		partial = partial || strings.HasPrefix(tag, text)
	}
	return "", partial
}

func (f *reasoningFilter) pass(tag string) {
	f.tagged = true
	if tag[1] != '/' {
		f.inside = true
		return
	}
	if !f.inside {
		f.unopened, f.leaked = true, f.released
		f.answer.Reset()
	}
	f.inside, f.trusted = false, true
}

func (f *reasoningFilter) keep(text string) {
	if f.inside {
		return
	}
	if f.answer.Len() == 0 {
		text = strings.TrimLeftFunc(text, unicode.IsSpace)
	}
	f.answer.WriteString(text)
}

// release shows what is new, short of trailing space, and returns the answer so far.
func (f *reasoningFilter) release() string {
	answer := strings.TrimRightFunc(f.answer.String(), unicode.IsSpace)
	if f.show != nil && !f.leaked && len(answer) > f.shown {
		f.show(answer[f.shown:])
		f.shown, f.released = len(answer), true
	}
	return answer
}

// close ends a reply that finished normally, and returns the whole answer.
func (f *reasoningFilter) close() string {
	f.keep(f.partial)
	return f.release()
}
