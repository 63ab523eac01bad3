// Package talk is the policy of a study chat: what a message is, what comes next, and which of a
// model's citations stand. It is pure.
package talk

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"meno/internal/library/gist"
	"meno/internal/library/index"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
)

// Task is a part of a plan. It is stored.
type Task string

// The tasks, in their order.
const (
	Overview    Task = "overview"
	Definitions Task = "definitions"
	Example     Task = "example"
	Practice    Task = "practice"
)

// State is how a chat stands. It is stored as JSON.
type State struct {
	// Asked is set while the tutor waits to hear whether the section is new.
	Asked  bool `json:"asked,omitempty"`
	Review bool `json:"review,omitempty"`
	// At counts the tasks of the Plan that are done.
	Plan []Task `json:"plan,omitempty"`
	At   int    `json:"at,omitempty"`
	// Checkpoint is the quiz whose one question is open, and Checked the answers of those before it.
	Checkpoint string   `json:"checkpoint,omitempty"`
	Checked    []string `json:"checked,omitempty"`
	// Missed is set if the last of them was answered wrongly, so that "yes" asks to hear it again.
	Missed bool `json:"missed,omitempty"`
	// Right and Wrong count their marks.
	Right int `json:"right,omitempty"`
	Wrong int `json:"wrong,omitempty"`
	// Concept is what was last explained, and Claimed is set just after the learner says that they have got it.
	Concept     string `json:"concept,omitempty"`
	ConceptName string `json:"concept_name,omitempty"`
	Claimed     bool   `json:"claimed,omitempty"`
	// Aside is set if that explanation answered a question, and was no task of the plan.
	Aside bool `json:"aside,omitempty"`
	// Subject is the last question that named its subject, for one such as "why?" that does not.
	Subject string `json:"subject,omitempty"`
}

// Working reports whether a plan is under way.
func (s State) Working() bool { return s.At < len(s.Plan) }

// The replies that are offered as buttons.
const (
	sayNew    = "It's new to me"
	sayReview = "I'm reviewing it"
	sayNext   = "Next"
	saySkip   = "Skip this question"
	sayAgain  = "Explain that again"
	sayTeach  = "Teach me this section"
	sayCheck  = "Check me with one question"
)

// Offers lists what a learner is likely to say next.
func (s State) Offers(inSection bool) []string {
	switch {
	case s.Claimed && s.Working():
		return []string{sayCheck, sayNext}
	case s.Claimed:
		return []string{sayCheck}
	case s.Asked:
		return []string{sayNew, sayReview}
	case s.Checkpoint != "":
		return []string{saySkip}
	case s.Working():
		return []string{sayNext, sayAgain}
	case inSection:
		return []string{sayTeach}
	}
	return nil
}

// Intent is what a message is for.
type Intent int

// The intents.
const (
	Question Intent = iota
	Define
	Exercise
	Answer
	Hint
	New
	Review
	Next
	Again
	Confused
	GotIt
	Check
	Teach
	Greeting
)

var (
	isReview   = regexp.MustCompile(`\b(?:review\w*|revis\w*|recap|refresh\w*|not new|seen (?:it|this) before|done (?:it|this) before|already)\b`)
	isNew      = regexp.MustCompile(`\b(?:new|first time|never|from the (?:start|beginning))\b`)
	neverMet   = regexp.MustCompile(`\b(?:never|havent|have not|not) (?:\w+ )?(?:seen|done|heard|met|learn\w*)\b`)
	isYes      = regexp.MustCompile(`^(?:yes|yeah|yep|yup|sure|y)(?: please| it is)?$`)
	isNo       = regexp.MustCompile(`^(?:no|nope|nah|not yet|not really|n)(?: thanks| thank you)?$`)
	isHint     = regexp.MustCompile(`^(?:(?:can|could|may) i (?:have|get) |give me |i need )?(?:a |another )?(?:hint|clue)(?: please)?$`)
	isNext     = regexp.MustCompile(`^(?:(?:ok|okay|yes|got it|thanks) )?(?:next(?: one| task| step)?|skip(?: it| this(?: one| question)?)?|continue|go on|carry on|ok|okay|ready)(?: please)?$`)
	isGotIt    = regexp.MustCompile(`^(?:(?:ok|okay|oh|ah|yes|thanks) )?(?:(?:i |ive |now i )?(?:got|get) it|i (?:see|understand)|(?:that )?makes sense|understood)(?: now)?(?: thanks| thank you)?$`)
	isCheck    = regexp.MustCompile(`^(?:check|test|quiz) me(?: with one question| on (?:it|that|this))?(?: please)?$`)
	isAgain    = regexp.MustCompile(`^(?:(?:can you |please )?(?:explain|say) (?:that|it|this) again|again)(?: please)?$`)
	isTeach    = regexp.MustCompile(`^(?:teach me(?: this| it)?(?: section| chapter)?|start(?: again| over)?)(?: please)?$`)
	isGreeting = regexp.MustCompile(`^(?:hi|hello|hey|thanks|thank you|bye|goodbye|good (?:morning|afternoon|evening))(?: meno| there)?$`)
	isQuestion = regexp.MustCompile(`^(?:what|whats|why|how|who|where|when|which|explain|define|tell me|can you|could you)\b`)
	whatIs     = regexp.MustCompile(`^(?:(?:what is|whats|what are|define|what is meant by|what is the (?:meaning|definition) of) (?:an? |the )?((?:\S+ ){0,2}\S+)|what does (?:an? |the )?((?:\S+ ){0,2}\S+) mean)$`)
	notLetters = regexp.MustCompile(`[^\pL\pM\d ]+`)
)

var (
	puzzlement = regexp.MustCompile(`\b(?:(?:dont|do not|didnt|cant|cannot|not)(?: \w+)? (?:get|understand|follow|see|sure|clear)(?:ing)?|lost|confus\w+|stuck|unclear|too hard|` +
		`(?:no|(?:doesnt|not) mak\w+(?: any)?) sense|what (?:do you|does (?:that|it|this)) mean|huh|help|simpl(?:y|er)|differently|(?:another|different|easier) way|other words|no idea)\b`)
	// filler is all that may stand around such words without naming something new.
	filler = strings.Fields(`i im am you it its this that thats is are was a an the all at any of in to me my but and so no not yet still really just very quite too bit more much
		sorry please hmm um ok okay oh well thanks can could would do does did explain say put tell try again what why how mean means make makes words way one part there here now`)
)

func isConfused(said string) bool {
	rest := puzzlement.ReplaceAllString(said, "")
	return rest != said && !slices.ContainsFunc(strings.Fields(rest), func(word string) bool { return !slices.Contains(filler, word) })
}

func plain(text string) string {
	return strings.Join(strings.Fields(notLetters.ReplaceAllString(strings.ReplaceAll(strings.ToLower(text), "-", " "), "")), " ")
}

// Read says what a message is for, and for Define the term. While a checkpoint is open, whatever asks nothing answers it.
func (s State) Read(text string, limits expr.Limits) (intent Intent, term string) {
	said := plain(text)
	asks := isQuestion.MatchString(said) || strings.ContainsAny(text, "?？") && len(strings.Fields(said)) > 4
	if intent := s.replyToTutor(said, asks); intent != Question {
		return intent, ""
	}
	switch {
	case isTeach.MatchString(said):
		return Teach, ""
	case s.Checkpoint != "" && !asks && !order.MatchString(said):
		return Answer, ""
	case IsExercise(text, limits):
		return Exercise, ""
	case isGreeting.MatchString(said) || isNext.MatchString(said) || isGotIt.MatchString(said):
		return Greeting, ""
	}
	if m := whatIs.FindStringSubmatch(said); m != nil && len(index.Terms(m[1]+m[2])) > 0 {
		return Define, m[1] + m[2]
	}
	return Question, ""
}

// replyToTutor reads a message that only says how an explanation went, or how the plan should go on.
func (s State) replyToTutor(said string, asks bool) Intent {
	yes := isYes.MatchString(said)
	switch {
	case s.Concept != "" && (isCheck.MatchString(said) || s.Claimed && yes):
		return Check
	case s.Concept != "" && isGotIt.MatchString(said):
		return GotIt
	case (s.Concept != "" || s.Working()) && isConfused(said), s.Concept != "" && !s.Working() && isAgain.MatchString(said):
		return Confused
	}
	return s.replyToPlan(said, asks)
}

func (s State) replyToPlan(said string, asks bool) Intent {
	yes, no := isYes.MatchString(said), isNo.MatchString(said)
	switch {
	case s.Asked && !asks && (no || isReview.MatchString(said) && !neverMet.MatchString(said)):
		return Review
	case s.Asked && !asks && (yes || isNew.MatchString(said) || neverMet.MatchString(said)):
		return New
	case !s.Working() && s.Checkpoint == "":
	case s.Checkpoint != "" && isHint.MatchString(said):
		return Hint
	case isNext.MatchString(said), isGotIt.MatchString(said), s.Checkpoint == "" && (yes && !s.Missed || no && s.Missed):
		return Next
	case isAgain.MatchString(said), s.Checkpoint == "" && (yes || no):
		return Again
	}
	return Question
}

var (
	order    = regexp.MustCompile(`\b(?:solve|simplify|evaluate|calculate|compute|work out|factori[sz]e|expand|prove|differentiate|integrate|convert|find the|find \pL\b)`)
	quantity = regexp.MustCompile(`\b(?:how (?:many|much|far|long|fast|old|tall|high|heavy)|what (?:is|was|will be|are) (?:the|its|their|his|her)|what (?:fraction|percent\w*|number))\b`)
	concept  = regexp.MustCompile(`^(?:why|how come|what does|what do)\b`)
	proof    = regexp.MustCompile(`^(?:prove|show) that\b`)
)

// IsExercise reports whether a text sets a piece of maths to be worked. A question about why something holds does not.
func IsExercise(text string, limits expr.Limits) bool {
	said := plain(text)
	numbers, worked := Figures(text, limits)
	if concept.MatchString(said) && !order.MatchString(said) && !quantity.MatchString(said) && !strings.Contains(said, "equal") {
		return false
	}
	if _, err := solve.Read(text, limits); err == nil || proof.MatchString(said) {
		return true
	}
	return order.MatchString(said) && (worked || numbers > 1) || quantity.MatchString(said) && numbers > 1
}

const (
	year  = `(?:1\d{3}|20\d\d)\b`
	month = `(?:January|February|March|April|May|June|July|August|September|October|November|December)`
)

// names are numbers that name something, and are not there to be worked with.
var names = regexp.MustCompile(`\b(?:(?:\d{1,2}(?:st|nd|rd|th)? (?:of )?` + month + `|` + month + `(?: \d{1,2}(?:st|nd|rd|th)?\b)?)(?:,? ` + year + `)?` +
	`|(?i:in|since|until|before|after|during|year|around|the|between|from|\pL+(?:war|act|revolution|treaty)(?: of)?) ` + year + `(?:(?: (?:and|to|or) |, )` + year + `|[-–]\d{2,4}\b)*` +
	`|\p{Lu}\pL+ (?:of )?` + year + `(?:(?: and| to)? ` + year + `|[-–]\d{2,4}\b)?[^\pL\d]*$|\d{3,4}s\b|\d+ ?(?:BCE?|AD|CE)\b|\d+(?:st|nd|rd|th) centur|(?i:world war|ww) ?[12]\b|[1-4]D\b)`)

// Figures counts a text's numbers, dates aside, and reports whether it has any maths with an operation in it.
func Figures(text string, limits expr.Limits) (numbers int, worked bool) {
	for _, span := range expr.Scan(names.ReplaceAllString(text, " then "), limits).Spans {
		if span.Err != nil {
			worked = true
			continue
		}
		worked = worked || !span.Node.IsNumeral() && len(span.Node.Args) > 0
		for n := range span.Node.All() {
			if n.Kind == expr.Num {
				numbers++
			}
		}
	}
	return numbers, worked
}

var ranges = regexp.MustCompile(`(?i)\b(?:numbers|counting|bonds)\b[\pL ]*\d+ to \d+|(?:\d+(?:, | and | ))+times tables?`)

// IsTopic reports whether a text only names something to learn. With figures in it, a lesson on it would work them.
func IsTopic(text string, limits expr.Limits) bool {
	numbers, _ := Figures(ranges.ReplaceAllString(text, " "), limits)
	return numbers < 2 && !IsExercise(text, limits)
}

// IsAmong reports whether a message is one of a document's own exercises.
func IsAmong(text string, exercises []gist.Piece) bool {
	const fewestTerms, alike = 3, 0.85
	terms := index.Set(text)
	return len(terms) >= fewestTerms && slices.ContainsFunc(exercises, func(e gist.Piece) bool {
		return index.Coverage(e.Text, terms) >= alike && index.Coverage(text, index.Set(e.Text)) >= alike
	})
}

var aboutAsking = index.Set("tell explain mean please know understand get say give show example work happen help really need want book notes text dont don")

// Terms are those of a question's terms that say what it is about.
func Terms(question string) map[string]bool {
	terms := index.Set(question)
	maps.DeleteFunc(terms, func(term string, _ bool) bool { return aboutAsking[term] })
	return terms
}
