package guard

// tally adds up the parts of a number as they are said. Its zero value is empty.
type tally struct {
	total, group int // the thousands that are done, and what has come since
	last         int // the latest part
	parts        int
	linked       bool // a linking word has just come
}

// with takes the next part, and reports whether it belongs to the same number.
func (t tally) with(w numberWord) (tally, bool) {
	const thousand = 1000
	small := t.group % 100
	switch v := w.value; {
	case t.parts > 0 && (v == 0 || t.last == 0):
		return t, false
	case w.multiplies && v >= thousand && (t.total == 0 || v < t.total):
		t.total, t.group = t.total+max(t.group, 1)*v, 0
	case w.multiplies && !t.linked && small > 0 && small < 10 && (v < 100 || small == t.group): // quatre-vingts
		t.group += small*v - small
	case t.parts == 0, v < roomAfter(t.last),
		t.linked && small < 10 && v >= 20 && v < 100 && v%10 == 0 && !w.multiplies: // einundzwanzig
		t.group += v
	default:
		return t, false
	}
	if t.last = w.value; w.multiplies && w.value < 100 {
		t.last = t.group % 100
	}
	t.parts, t.linked = t.parts+1, false
	return t, true
}

// roomAfter is the least number that cannot be added to a part.
func roomAfter(part int) int {
	if part == 60 || part == 80 { // soixante-dix
		return 20
	}
	room := 1
	for ; part > 0 && part%10 == 0; part /= 10 {
		room *= 10
	}
	return room
}

// withWord takes a word that may be made of several parts, as "zweihundertelf" is.
func (l *language) withWord(t tally, word string) (tally, bool) {
	const longestPart = 32 // bytes
	for size := min(len(word), longestPart); size > 0; size-- {
		part, rest := word[:size], word[size:]
		next, ok := t, false
		if w, found := l.numbers[part]; found && (w.mark != '-' || rest != "" && (rest[0] == 'o' || rest[0] == 'u')) {
			next, ok = t.with(w)
		} else if part == l.link && t.parts > 0 && !t.linked && rest != "" {
			next.linked, ok = true, true
		}
		if ok && rest != "" {
			next, ok = l.withWord(next, rest)
		}
		if ok {
			return next, true
		}
	}
	return t, false
}

// numberAt reads the longest number that opens the tokens, and says how many it takes.
func (l *language) numberAt(tokens []token) (value, used int) {
	var t tally
	for i := 0; i < len(tokens) && (i == 0 || tokens[i].follows()); i++ {
		word := tokens[i].word
		if i+1 < len(tokens) && tokens[i+1].follows() && l.numbers[word+" "+tokens[i+1].word].value > 0 {
			word, i = word+" "+tokens[i+1].word, i+1
		}
		if word == l.link && t.parts > 0 && !t.linked && t.last >= 20 { // "dos y tres" are two numbers
			t.linked = true
			continue
		}
		var ok bool
		if t, ok = l.withWord(t, word); !ok {
			break
		}
		value, used = t.total+t.group, i+1
	}
	return value, used
}
