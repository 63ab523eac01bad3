package paper

import (
	"slices"
	"strings"
	"unicode"

	"meno/internal/library/index"
)

// Name is what follows "Name:" on a paper.
func Name(lines []Line) string {
	for at, l := range lines {
		if m := nameLine.FindStringSubmatch(l.Text); m != nil {
			name := strings.TrimSpace(leaders.ReplaceAllString(m[1], ""))
			if name == "" && at+1 < len(lines) && lines[at+1].isLevelWith(l) && !furniture.MatchString(lines[at+1].Text) {
				name = lines[at+1].Text
			}
			return name
		}
	}
	return ""
}

// Whose finds the one name on a roll that a paper's name, or a file's, can mean. It gives -1 for none or several.
func Whose(written string, roll []string) int {
	said := nameWords(written)
	best, most := -1, 0
	for at, name := range roll {
		words := nameWords(name)
		score := len(slices.DeleteFunc(slices.Clone(words), func(w string) bool { return !slices.Contains(said, w) }))
		switch {
		case len(words) == 0:
			continue
		case score == len(words) || slices.Contains(said, strings.Join(words, "")):
			score = len(words) + 1
		case !slices.Contains(said, words[0]) || slices.ContainsFunc(said, func(w string) bool { return !startsAny(words, w) }):
			continue // "Ada L" is Ada Lovelace, but "Ada Byron" is not
		default:
			score = 1
		}
		if score > most {
			best, most = at, score
		} else if score == most {
			best = -1
		}
	}
	return best
}

func startsAny(words []string, start string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return strings.HasPrefix(w, start) })
}

func nameWords(name string) []string {
	return strings.FieldsFunc(index.Fold(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
}
