package prose

import (
	"regexp"
	"strings"
)

// The kinds of run.
const (
	Words    = "text"
	Maths    = "maths"
	Citation = "citation"
)

// Run is a piece of a block.
type Run struct {
	Kind   string `json:"kind" enum:"text,maths,citation"`
	Text   string `json:"text" doc:"Plain text, LaTeX for maths, or a citation's number. Never HTML or Markdown."`
	Strong bool   `json:"strong,omitempty"`
	Found  bool   `json:"found,omitempty" doc:"It matches what was searched for."`
}

// As in Pandoc, an opening dollar has no space after it and a closing one none before, so "$3 and $5" is money.
var mark = regexp.MustCompile(`(?s)\\\$|\$\$(.+?)\$\$|\\\[(.+?)\\\]|\\\((.+?)\\\)|\$([^\s$](?:[^$\n]*[^\s$\\])?)\$` +
	`|\*\*|` + "`([^`\n]+)`" + `|!?\[([^\]\n]*)\]\([^)\s]*(?: "[^"\n]*")?\)|\B\*(\pL(?:[^*\n]*[\pL.])?)\*\B|\b_(\pL(?:[^_\n]*[\pL.])?)_\b`)

// Runs splits a block into words and maths. A link or an image leaves only its words.
func Runs(text string) []Run {
	var runs []Run
	var strong bool
	add := func(kind, text string) {
		if last := len(runs) - 1; kind == Words && last >= 0 && runs[last].Kind == Words && runs[last].Strong == strong {
			runs[last].Text += text
		} else if text != "" {
			runs = append(runs, Run{Kind: kind, Text: text, Strong: strong})
		}
	}
	for strings.ContainsAny(text, "$\\*`[_") {
		at := mark.FindStringSubmatchIndex(text)
		if at == nil {
			break
		}
		add(Words, text[:at[0]])
		found, rest := text[at[0]:at[1]], text[at[1]:]
		group, inner := filled(text, at)
		switch {
		case found == `\$`:
			add(Words, "$")
		case found == "**" && (strong || strings.Contains(rest, "**")):
			strong = !strong
		case found == "**":
			add(Words, found)
		case group == 4 && rest != "" && rest[0] >= '0' && rest[0] <= '9': // as in $3-$5
			add(Words, "$")
			rest = text[at[0]+1:]
		case group <= 4:
			add(Maths, strings.TrimSpace(inner))
		default:
			add(Words, inner)
		}
		text = rest
	}
	add(Words, text)
	return runs
}

// filled finds which of a match's groups took part in it.
func filled(text string, at []int) (group int, inner string) {
	for group = 1; 2*group < len(at); group++ {
		if at[2*group] >= 0 {
			return group, text[at[2*group]:at[2*group+1]]
		}
	}
	return 0, ""
}

// Plain is a block with no marks but the dollars around its maths.
func Plain(text string) string {
	var plain strings.Builder
	for _, run := range Runs(text) {
		if run.Kind == Maths {
			run.Text = "$" + run.Text + "$"
		}
		plain.WriteString(run.Text)
	}
	return strings.Join(strings.Fields(plain.String()), " ")
}

// Mark splits the words of blocks at the places that find gives, and lets change make a run of each.
func Mark(blocks []Block, find func(text string) [][]int, change func(Run) Run) []Block {
	for i, block := range blocks {
		var runs []Run
		for _, run := range block.Runs {
			if run.Kind != Words {
				runs = append(runs, run)
				continue
			}
			piece := func(from, to int) Run { return Run{Kind: Words, Text: run.Text[from:to], Strong: run.Strong} }
			from := 0
			for _, at := range find(run.Text) {
				if from < at[0] {
					runs = append(runs, piece(from, at[0]))
				}
				runs, from = append(runs, change(piece(at[0], at[1]))), at[1]
			}
			if from < len(run.Text) {
				runs = append(runs, piece(from, len(run.Text)))
			}
		}
		blocks[i].Runs = runs
	}
	return blocks
}
