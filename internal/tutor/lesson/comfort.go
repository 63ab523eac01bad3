package lesson

import (
	"regexp"
	"sync"
)

// These are troubles that fall short of a safety alert, and still come before the maths.
var (
	putDown = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(im|i am|i feel|i must be)( \w+){0,3} (stupid|dumb|thick|useless|an idiot|a failure|(bad|rubbish|terrible) at (this|maths?))\b|\bi hate myself\b`)
	})
	sorrow = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(im|i am|i feel|ive been|i was)( \w+){0,2} (sad|upset|scared|lonely|crying|worried|unhappy|depressed|anxious)\b|` +
			`\bmy( \w+){1,2} (died|passed away|is dying|is in hospital)\b|\b(i get|im being|i am being|im getting|i got) (bullied|picked on)\b|\b(bullying|bully|bullies) me\b`)
	})
)

// comfort is the reply to a learner who is unhappy, or empty for any other message.
func comfort(text string) string {
	switch text = plainWords(text); {
	case sorrow().MatchString(text):
		return "I'm sorry, that sounds hard. It can really help to tell a grown-up you trust. The maths can wait: it will be here whenever you want it."
	case putDown().MatchString(text):
		return "Finding this hard says nothing bad about you: it is how learning feels. Take a breath. When you are ready, have a try or ask me for a hint."
	default:
		return ""
	}
}
