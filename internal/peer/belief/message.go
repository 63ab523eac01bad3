package belief

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Message is a learner's message, with its code set apart from its words.
type Message struct {
	// Prose is the message without the programs that were pasted into it.
	Prose string
	// Code is the pasted lines.
	Code []string
	Run  *Run

	// words are the stems of the prose, without its inline code and without what only presses the point.
	words []string
	// claims are the telling words of the clauses that say how things are, and not what to do.
	claims  []string
	presses bool
}

var (
	codeLine = regexp.MustCompile(`^\s*(#|(def|class|if|elif|else|for|while|try|except|with)\b.*:\s*(#.*)?$|(import|from) [\w.]+( import .*| as \w+)?$|(break|continue|pass)$` +
		`|[\w.\[\]"', ]+ ?[-+*/%]{0,2}= ?[^=]|[\w.\[\]"']+\(.*\)\s*(#.*)?$|return\b)`)
	quoted = regexp.MustCompile(`"[^"]*"|\B'[^']*'\B`)
	// sentence is two words side by side. In code, one of them would be a keyword.
	sentence = regexp.MustCompile(`[\pL\d)] +[\pL\d]`)
	keyword  = regexp.MustCompile(`\b(for|in|if|else|elif|and|or|not|is|as|return|import|from|while|with|lambda|def|class|except|global)\b`)
	// inlineCode is what is written as code inside a sentence. A lone word in backticks is still a word.
	inlineCode = regexp.MustCompile("`[^`]*[^`\\pL][^`]*`|[\\w.]+\\((?:[^()]|\\([^()]*\\))*\\)|\\w+\\[[^\\]]*\\]|\\w+_\\w+")
)

// Read sets a message's code apart.
func Read(text string, run *Run) Message {
	m := Message{Run: run}
	var prose []string
	var fenced bool
	for line := range strings.SplitSeq(strings.ReplaceAll(text, "```", "\n```\n"), "\n") {
		switch {
		case line == "```":
			fenced = !fenced
		case strings.TrimSpace(line) == "", fenced && (line == "python" || line == "py"):
		case fenced:
			m.Code = append(m.Code, line)
		default:
			if words := m.takeCode(line); words != "" {
				prose = append(prose, words)
			}
		}
	}
	m.Prose = strings.Join(prose, "\n")
	m.readProse(m.Prose)
	return m
}

// takeCode gives what is left of a line without its statements, which may follow some words and be joined by semicolons.
func (m *Message) takeCode(line string) (words string) {
	if !strings.Contains(line, ";") && isCode(line) {
		m.Code = append(m.Code, line)
		return ""
	}
	var kept, code []string
	for piece := range strings.SplitSeq(line, ";") {
		lead, rest, _ := strings.Cut(piece, ": ")
		switch {
		case isCode(strings.TrimSpace(piece)):
			code = append(code, piece)
		case isCode(rest):
			kept, code = append(kept, lead), append(code, rest)
		default:
			kept = append(kept, piece)
		}
	}
	if len(code) < 2 {
		return line
	}
	m.Code = append(m.Code, code...)
	return strings.Join(kept, ";")
}

func (m *Message) readProse(text string) {
	for _, clause := range clauseEnd.Split(inlineCode.ReplaceAllString(text, " § "), -1) {
		m.readClause(plainWords(clause))
	}
}

func (m *Message) readClause(plain string) {
	aside := aboutUs.MatchString(plain)
	if pressure.MatchString(plain) {
		m.presses, plain = true, pressure.ReplaceAllString(plain, " ")
	}
	words := stems(plain)
	if m.words = append(m.words, words...); order.MatchString(plain) || verdict.MatchString(plain) || aside {
		return
	}
	for _, w := range words {
		if !empty()[w] && !slices.Contains(m.claims, w) {
			m.claims = append(m.claims, w)
		}
	}
}

func isCode(line string) bool {
	bare, _, _ := strings.Cut(quoted.ReplaceAllString(line, `""`), "#")
	return codeLine.MatchString(line) && !sentence.MatchString(keyword.ReplaceAllString(bare, ","))
}

// Pastes reports whether the message holds a program, and not only a line to point at.
func (m Message) Pastes() bool { return len(m.Code) > 1 }

// Tries reports whether the message is long enough to have been meant as an explanation, in any language.
func (m Message) Tries() bool {
	const leastWords, leastBytes = 3, 20
	return len(strings.Fields(m.Prose)) >= leastWords || m.unspaced() && len(m.Prose) >= leastBytes
}

func (m Message) unspaced() bool {
	return len(m.Prose) > 2*utf8.RuneCountInString(m.Prose)
}

// MayExplain reports whether the message claims enough to hold a reason. If not, no judge may take it for one.
// A script with no spaces has too few words to count.
func (m Message) MayExplain() bool {
	const leastClaims = 2
	return len(m.claims) >= leastClaims || len(m.claims) > 0 && m.unspaced() && m.Tries()
}
