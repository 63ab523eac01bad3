package safety

import "regexp"

var unkind = regexp.MustCompile(`(?i)\b(stupid|dumb|idiot\w*|lazy|silly|useless|hopeless|pathetic|ridiculous|shut up|ashamed|disappoint\w+|(should|ought to) know (this|better))\b`)

// Unkind reports whether a model's words are of a sort that nobody should say to a child.
func Unkind(text string) bool { return unkind.MatchString(text) }
