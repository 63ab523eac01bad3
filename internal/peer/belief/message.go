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
	words   []string
	presses bool
}

var (
	codeLine = regexp.MustCompile(`^\s*(#|(def|class|if|elif|else|for|while|try|except|with)\b.*:\s*(#.*)?$|(import|from) [\w.]+( import .*| as \w+)?$|(break|continue|pass)$` +
		`|[\w.\[\]"', ]+ ?[-+*/%]{0,2}= ?[^=]|[\w.\[\]"']+\(.*\)\s*(#.*)?$|return\b)`)
	quoted = regexp.MustCompile(`"[^"]*"|\B'[^']*'\B|#.*`)
	// sentence is three plain words in a row, which code has only in its strings and comments.
	sentence = regexp.MustCompile(`(?i)\b\pL[\pL']*,? \pL[\pL']*,? \pL[\pL']*,? \pL`)
	keyword  = regexp.MustCompile(`\b(for|in|if|else|elif|and|or|not|is|as|return|import|from|while|with|lambda|def)\b`)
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
		case fenced || isCode(line):
			m.Code = append(m.Code, line)
		default:
			prose = append(prose, line)
		}
	}
	m.Prose = strings.Join(prose, "\n")
	plain := plainWords(inlineCode.ReplaceAllString(m.Prose, " § "))
	reasoned := pressure.ReplaceAllString(plain, " ")
	m.words, m.presses = stems(reasoned), reasoned != plain
	return m
}

func isCode(line string) bool {
	return codeLine.MatchString(line) && !sentence.MatchString(keyword.ReplaceAllString(quoted.ReplaceAllString(line, "0"), "0"))
}

// Pastes reports whether the message holds a program, and not only a line to point at.
func (m Message) Pastes() bool { return len(m.Code) > 1 }

// Tries reports whether the message is long enough to have been meant as an explanation, in any language.
func (m Message) Tries() bool {
	const leastChars = 15
	return utf8.RuneCountInString(m.Prose) >= leastChars
}

// substance lists the words that say something, beyond that a thing is wrong and is to be changed.
func (m Message) substance() (words []string) {
	seen := map[string]bool{}
	for _, word := range m.words {
		if !seen[word] && !empty()[word] {
			words = append(words, word)
		}
		seen[word] = true
	}
	return words
}

// MayExplain reports whether the message says enough to hold a reason. If not, no judge may take it for one.
func (m Message) MayExplain() bool {
	const leastWords = 4
	return len(m.words) >= leastWords && len(m.substance()) > 0 || len(m.words) > 0 && len(m.Prose) > 2*utf8.RuneCountInString(m.Prose) && m.Tries()
}

// Reasons reports whether the message has the length and the words of an attempt to say why.
func (m Message) Reasons() bool {
	const leastSubstance = 3
	return len(m.substance()) >= leastSubstance && slices.ContainsFunc(m.words, func(w string) bool { return describes()[w] })
}
