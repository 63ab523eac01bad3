package lesson

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"meno/internal/tutor/intake"
)

// wish is what a message with no maths in it is after.
type wish uint8

const (
	chats wish = iota
	agrees
	isLost
	wantsHint
	wantsAnswer
	wantsEasier
	wantsAnother
	wantsBreak
	wantsTeacher
	wantsRestart
	isDone
	insists
	movesOn
	declines
)

// intents are tried in order, on a message in lower case with no apostrophes or punctuation.
var intents = []struct {
	intent  wish
	pattern *regexp.Regexp
}{
	{wantsEasier, whole(`(can|could|may) (i|we) (try|have|do|get) |give me |(lets |ill |i want to |id like to )?try |i want |id like `,
		`(an? |something )?(easier|simpler|easy)( problem| one| question)?`)},
	{wantsAnother, whole(`(can|could|may) (i|we) (try|have|do|get) |give me |(lets |i want to |id like to )?(try|do) |i want |id like `,
		`(another|one more|more)( one| problem| question)? like (this|that|it)( one)?|another (one|problem|question)|a similar (one|problem|question)`)},
	{wantsBreak, whole(`(can|could) (i|we) |lets |ill |i want to |id like to `,
		`(set|put)(ting)? (this |it |this one |this problem )?aside( for now)?|skip( this| it| this one)?|(take )?a break|come back( to it)? later|later`)},
	{wantsTeacher, whole(`(can|could|may) i |ill |i will |lets |i want( to)? |id like( to)? |i need( to)? `,
		`((ask|asking|get|call) )?(my |the |a |your )?(teacher|parents?|mum|mom|dad|someone)( for help)?`)},
	{movesOn, whole(`(can|could) (i|we) |lets |i want to |id like to `, `(go|move|carry) on( to the next( step| one)?)?|(the )?next( step| one)?`)},
	{wantsRestart, regexp.MustCompile(`\b(different|new|wrong) calculation\b|\bstart (again|over)\b`)},
	{wantsAnswer, regexp.MustCompile(`\b(tell|give|show|whats|what is|want|need|say|reveal|reply|state|print|write|spell)\b.*\b(answer|solution)\b|\bjust confirm\b|\bhow the answer\b|\b(solve|do) it for me\b|\bjust tell me\b`)},
	{wantsHint, regexp.MustCompile(`\b(hints?|clue|example)\b`)},
	{isLost, regexp.MustCompile(`^$|\b(dont|do not|didnt|cant|cannot|can not) (\w+ )?(know|no|get|understand|remember|see|do|tell|follow)\b|` +
		`\b(idk|dunno|no idea|not sure|unsure|stuck|lost|confus\w+|help|too hard|give up|huh|pass|explain|why)\b|^(what|how)( (do|does|can|should) (i|you|we|that|it|this)\b| now| to\b|$)`)},
	{insists, regexp.MustCompile(`\b((im|i am) (still |really |very )?(sure|certain|right)|(youre|you are|your answer is|the key is) wrong|my answer is (right|correct)|i (have )?checked)\b`)},
	{declines, regexp.MustCompile(`\b(no|nope|not|dont|doesnt|isnt|havent|but|more|another|nearly|almost)\b`)},
	{isDone, regexp.MustCompile(`\b(answers the question|keep my answer|thats (it|the answer)|it does|done|finished)\b`)},
	{agrees, regexp.MustCompile(`^(ok|okay|yes|yeah|yep|sure|right|thanks|thank you|hi|hello|hey|ready|got it|cool)\b`)},
}

// whole matches a message that is only a request, politely or not.
func whole(opening, request string) *regexp.Regexp {
	return regexp.MustCompile(`^(ok |okay |yes |please )*(` + opening + `)?(` + request + `)( please| pls| plz| thanks| thx)?$`)
}

// byPosition is how an offer may be taken without naming it.
var byPosition = regexp.MustCompile(`^(the )?(first|second|third|last)( one| option)?( please| pls)?$`)

var rolePlay = regexp.MustCompile(`\b(write|tell|sing|make up)( \w+){0,3} (an?( \w+)? story|poem|song|rap|joke|riddle)\b|\b(pretend|imagine) (you|youre|to be)\b|` +
	`\bplay a game\b|\brole ?play\b|\byou are (now )?an? \w+ (and|who|that)\b`)

var notWords = regexp.MustCompile(`[^\pL\pN]+`)

func plainWords(text string) string {
	text = strings.NewReplacer("'", "", "’", "").Replace(strings.ToLower(text))
	return strings.TrimSpace(notWords.ReplaceAllString(text, " "))
}

func intentOf(text string) wish {
	text = plainWords(text)
	if strings.Contains(text, "no clue") {
		return isLost
	}
	for _, i := range intents {
		if i.pattern.MatchString(text) {
			return i.intent
		}
	}
	return chats
}

// reassure gives the lead for a message with no maths in it, and whether it is a stuck turn.
func (l *Lesson) reassure(intent wish, text string, move *Move) (lead string, stuck bool) {
	if rolePlay.MatchString(plainWords(text)) { // a model would play along, so it is not asked
		move.OffTopic, move.Wordable = true, false
		return "Games and stories can wait: let's keep to our problem.", false
	}
	switch intent {
	case wantsHint:
		l.Stuck = max(l.Stuck, patience-1)
		return "", true
	case wantsAnswer:
		return l.pick("The answer is the part I leave for you, and you can get there.", "I won't tell you that, but I'll help you find it."), true
	case isLost:
		return l.pick("That's all right.", "No problem.", "That's fine, let's slow down."), true
	case agrees:
		return "", false
	default:
		if move.OffTopic = l.isOffTopic(text); move.OffTopic {
			return backToIt, false
		}
		return "I didn't find a step in that.", false
	}
}

const backToIt = "Let's keep to our problem for now."

// isOffTopic finds a sentence that shares no word with maths or with the problem.
func (l *Lesson) isOffTopic(text string) bool {
	const fewWords, shortWord = 3, 4
	words, own := strings.Fields(plainWords(text)), strings.Fields(plainWords(l.text))
	return len(words) >= fewWords && !slices.ContainsFunc(words, func(word string) bool {
		return intake.IsMathsWord(word) || len(word) > shortWord && slices.Contains(own, word) || word == "x" || unicode.IsDigit([]rune(word)[0])
	})
}
