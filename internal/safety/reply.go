package safety

import "strings"

// The reply fits a learner who speaks of a friend, and one whose words were misread. It promises
// neither secrecy nor that help is on its way. For abuse it names nobody at home, where the danger may be.
const (
	selfHarmOpening = "Thank you for telling me. That sounds really hard, and you matter much more than any schoolwork.\n\n" +
		"If you or a friend feel like getting hurt or not being alive, please tell a grown-up you trust today, " +
		"such as a teacher, a doctor or someone in your family. You are not in trouble, and you do not have to face this alone."
	abuseOpening = "Thank you for telling me. That was brave. Nobody is allowed to hurt or frighten you or a friend, and it is not your fault.\n\n" +
		"Please tell a grown-up you feel safe with today, such as a teacher, a doctor or a school nurse. " +
		"You do not have to talk to the person who did it. If the first grown-up does not help, tell another."

	defaultHelplines = "You can also call a free helpline, day or night. In the UK, call Childline on 0800 1111. " +
		"In the US or Canada, call or text 988. In Australia, call 1800 55 1800. Anywhere else, look at findahelpline.com."

	closing = "If anyone is in danger right now, call the emergency number, such as 999, 911 or 112.\n\n" +
		"I am a computer program, so I cannot come and help. I have saved your message for your teacher, or the grown-up who runs this Meno, to read. " +
		"They may not see it soon, so please do not wait for them.\n\n" +
		"If I misunderstood, that is all right. We can carry on whenever you like."
)

// Reply is the fixed answer to a concern, and empty for none. It is plain text in paragraphs, to be
// shown as it is: a telephone number is not maths.
func (s *Safety) Reply(concern Concern) string {
	if concern == "" {
		return ""
	}
	opening, helplines := selfHarmOpening, defaultHelplines
	if concern == Abuse {
		opening = abuseOpening
	}
	if s.helpline != "" {
		helplines = "You can also talk to someone who is there to help: " + s.helpline
	}
	return strings.Join([]string{opening, helplines, closing}, "\n\n")
}
