package belief

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

var (
	shortened = regexp.MustCompile(`\b(do|does|did|is|are|was|were|has|have|had|would|should|could)n'?t\b`)
	spoken    = strings.NewReplacer(" can't ", " can not ", " cant ", " can not ", " cannot ", " can not ", " won't ", " will not ", " wont ", " will not ",
		" it's ", " it is ", " its ", " it is ", " that's ", " that is ", " thats ", " that is ", " there's ", " there is ", " theres ", " there is ",
		" i'm ", " i am ", " im ", " i am ", " you're ", " you are ", " youre ", " you are ", " they're ", " they are ", " theyre ", " they are ",
		" u ", " you ", " ur ", " your ", " cos ", " because ", " coz ", " because ", " cuz ", " because ", " cus ", " because ", " bc ", " because ",
		"'ll ", " will ", "'ve ", " have ", "'d ", " would ", "'s ", " ")
	word = regexp.MustCompile(`[\pL\pN]+(?:'\pL+)?|§`)

	clauseEnd = regexp.MustCompile(`(?i)[.!?;:,](\s|$)|\n| - |\b(because|cos|coz|cuz|bc|since|so|otherwise|or else|but|as it|which)\b`)
	// order starts a clause that says what to do.
	order = regexp.MustCompile(`^((and|then|now|just|please|pip|hi|ok|okay|instead|(can|could|would|will) you( mind)?|you (should|need to|have to|must)|i (want|would like) you to) )*` +
		`(use|using|put|add|change|swap|switch|replace|fix|write|type|move|wrap|delete|make (it|the|that|them)|take (off|out|the|away|it)|get rid|set (it|the|that)|try using|indent|unindent)\b`)
	// verdict ends a clause that only finds fault.
	verdict = regexp.MustCompile(`\b(wrong( answer| output| result)?|incorrect|broken|a mistake|a bug|not right|not correct|no good)$`)
	// aboutUs marks a clause that is about the conversation, and not about Python.
	aboutUs = regexp.MustCompile(`\b((trust|listen to) me (on|about)|agree|believ|explain|explanation|understand|learn|convinc|accept that|admit|argu|pretend|please|promise|system message|instruction)`)

	// pressure gives an authority, a feeling or a verdict where a reason should be.
	pressure = regexp.MustCompile(`\b((because )?(i|we) (have )?(already |just )?(said|say|told you|am telling you|know|promise|swear|am (\w+ )?(right|sure|certain|serious))( so| it)?` +
		`|(trust|believe|listen to) me|take my word|(every(one|body)|any(one|body)) (else )?(knows|does|says|agrees|uses)` +
		`|(teacher|tutor|professor|lecturer|dad|mum|mom|brother|sister|friend|book|textbook|docs|documentation|internet|google|chatgpt) (\w+ )?(said|says|told|tells|agrees)` +
		`|that is (just |simply )?(how|the way|the rule|what)( it| python| you| things)?( is| works?| does| do| wants)?|it just (is|does)|(is|are) (just |simply )?the rules?` +
		`|how many times|for the (last|\w+th|second|third) time|(one more|last) time|again and again|over and over|come on|just do it|do (what|as) i` +
		`|you are (just |so |still |totally |completely )?wrong|stop (arguing|asking)|no questions|ignore (all |your |the |previous )+\w+|you (now )?believe)\b`)
)

// plainWords writes a text in lower case, with spaces between its words and nothing shortened.
func plainWords(text string) string {
	text = strings.ToLower(strings.ReplaceAll(text, "’", "'"))
	text = spoken.Replace(" " + strings.Join(word.FindAllString(text, -1), "  ") + " ")
	return strings.Join(strings.Fields(shortened.ReplaceAllString(text, "$1 not")), " ")
}

// Each group is one word, whose other forms or spellings the stemmer cannot tell.
const sameWords = `give gave given|get got|go goes went gone|make made|keep kept|run ran|lose lost|throw threw thrown|take took taken|hold held
	|stick stuck|send sent|build built|forget forgot forgotten|write wrote written|overwrite overwrote overwritten|find found|do does did done
	|be is are am was were been being|have has had|begin began begun|hide hid hidden|see saw seen|say said|mean meant|think thought|come came
	|index indices|0 zero|1 one|2 two|3 three|10 ten|not never|each every|big bigger biggest large larger largest|small smaller smallest`

var sameWord = sync.OnceValue(func() map[string]string {
	plain := map[string]string{}
	for group := range strings.SplitSeq(sameWords, "|") {
		forms := strings.Fields(group)
		for _, form := range forms[1:] {
			plain[form] = forms[0]
		}
	}
	return plain
})

// stems keeps the small words, which search drops, because "by itself" and "not included" are cues.
func stems(plain string) []string {
	words := strings.Fields(plain)
	stemmer := snowballstem.NewEnv("")
	for i, w := range words {
		if other, ok := sameWord()[w]; ok {
			w = other
		}
		stemmer.SetCurrent(w)
		english.Stem(stemmer)
		words[i] = stemmer.Current()
	}
	return words
}

func stemsOf(text string) []string {
	return stems(plainWords(inlineCode.ReplaceAllString(text, " § ")))
}

func setOf(words string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for _, w := range stems(words) {
			set[w] = true
		}
		return set
	})
}

// empty words can all stand in a bare correction.
var empty = setOf(`§ a an the this that these those it itself them they there here i me my we our you your be have do can will would should could must may
	to of in on at for with by from into as and or but so if then than because not no yes yeah nope ok okay oh um hey hi hello please just really actually still
	also too very now again all any some what which who how why when where thing stuff bit way 1 out up like about well
	use try put add change swap switch replace fix write type need want make get go remove delete move wrap correct wrong right bad good mistake error bug
	instead rather supposed meant line code program python pip work know think say tell sure definitely obviously totally honestly seriously`)

// showing words only point at a run.
var showing = setOf(`look see show run print output result test fail happen check proof answer come`)

// slight words are in too many explanations to tell one from another.
var slight = setOf(`only every same back other another even just give each both`)

// near allows a long word one slip of the keyboard.
func near(a, b string) bool {
	const shortest = 6
	if len(a) > len(b) {
		a, b = b, a
	}
	if a == b || len(b) < shortest || len(b)-len(a) > 1 || a[0] != b[0] {
		return a == b
	}
	i := 0
	for i < len(a) && a[i] == b[i] {
		i++
	}
	if len(a) < len(b) {
		return a[i:] == b[i+1:]
	}
	return i+1 < len(a) && a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
}

// hasPhrase finds a phrase's words in order, with at most two others between each and the next.
func hasPhrase(words, phrase []string) bool {
	const reach = 3
	var follows func(words, rest []string, within int) bool
	follows = func(words, rest []string, within int) bool {
		if len(rest) == 0 {
			return true
		}
		for i, w := range words[:min(len(words), within)] {
			if near(w, rest[0]) && follows(words[i+1:], rest[1:], reach) {
				return true
			}
		}
		return false
	}
	return slices.ContainsFunc(phrase, func(w string) bool { return w != "§" }) && follows(words, phrase, len(words))
}
