package talk

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"meno/internal/library/index"
	"meno/internal/library/outline"
)

// News is what a learner says of where they are in a book.
type News int

// The sorts of news.
const (
	NoNews News = iota
	Finished
	Stuck
	Begun
	Intended
)

const iAm = `(?:im|i am|were|we are) `

var newsPatterns = []*regexp.Regexp{
	Finished: regexp.MustCompile(`^(?:(?:i|we)(?:ve| have)? |` + iAm + `)?(?:just |now |already )?(?:finished(?: with)?|completed|done(?: with)?|learned|learnt|covered) (.+?)(?: today| yesterday| now| in class)?$`),
	Stuck: regexp.MustCompile(`^(?:(?:` + iAm + `)?(?:still |really |a bit |so )?(?:stuck|confused|lost|struggling) (?:on|about|with|in|by|at)|` +
		`i (?:still |really )?(?:dont|do not|cant) (?:get|understand|do)) (.+)$`),
	Begun:    regexp.MustCompile(`^(?:` + iAm + `(?:now )?(?:on|at|starting|doing|reading|studying)|(?:ive |i )?started|lets (?:do|start)) (.+?)(?: now| today)?$`),
	Intended: regexp.MustCompile(`^(?:next(?: up)? is|(?:ill|i will|i plan to|im going to|i want to) (?:do|learn|study|start|read)) (.+?)(?: next| tomorrow| later| next week)?$`),
}

// ReadNews reads a message such as "finished 5.3", and gives what it is about.
func ReadNews(text string) (News, string) {
	said := strings.NewReplacer("'", "", "’", "").Replace(strings.Join(strings.Fields(strings.ToLower(text)), " "))
	said = leadingWord.ReplaceAllString(strings.TrimRight(said, ".!? "), "")
	for news, pattern := range newsPatterns {
		if news == int(NoNews) {
			continue
		}
		if m := pattern.FindStringSubmatch(said); m != nil {
			return News(news), subject(m[1])
		}
	}
	return NoNews, ""
}

const numbered = `(?:(?:chapters?|sections?|units?|parts?|lessons?|ch\.?|§) ?)?(\d+(?:\.\d+)*)`

var (
	leadingWord   = regexp.MustCompile(`^(?:ok|okay|so|well|hi|help),? `)
	sectionNumber = regexp.MustCompile(`(?i)^` + numbered + `\b`)
	numberList    = regexp.MustCompile(`^` + numbered + `(?: ?(?:,|, and|and|&|to|through|[-–]) ?` + numbered + `)*`)
	listedNumber  = regexp.MustCompile(`(?:(to|through|[-–])[ \pL]*)?(\d+(?:\.\d+)*)`)
	afterthought  = regexp.MustCompile(`^(?:$|[,.;:!?] | (?:today|yesterday|now|in class|and|but|so)\b)`)
	numberWord    = regexp.MustCompile(`^(?:chapter|section|unit|part|lesson) (\pL+)`)
	thisSection   = regexp.MustCompile(`^(?:it|this|that)(?: section| part| one| chapter)?$`)
)

// subject writes a chapter's number in figures, and drops whatever is said after the numbers or the name.
func subject(name string) string {
	if m := numberWord.FindStringSubmatch(name); m != nil {
		if n := slices.Index(strings.Fields("one two three four five six seven eight nine ten eleven twelve"), m[1]); n >= 0 {
			name = "chapter " + strconv.Itoa(n+1) + name[len(m[0]):]
		}
	}
	if list := numberList.FindString(name); list != "" && afterthought.MatchString(name[len(list):]) {
		return list
	}
	name, _, _ = strings.Cut(name, ", ")
	return name
}

// IsSectionNumber reports whether a name is only numbers, such as 5.3, chapter 2, or 2.1 to 2.3.
func IsSectionNumber(name string) bool { return numberList.FindString(name) == name }

// FindSections finds the sections that a name means: by their numbers, by the words of a title, or as "this".
// It gives none if any of the numbers is not in the outline.
func FindSections(entries []outline.Entry, name, current string) (found []outline.Entry) {
	if !IsSectionNumber(name) {
		if e := titledAs(entries, name, current); e.ID != "" {
			return []outline.Entry{e}
		}
		return nil
	}
	last := -1
	for _, m := range listedNumber.FindAllStringSubmatch(name, -1) {
		at := slices.IndexFunc(entries, func(e outline.Entry) bool {
			own := sectionNumber.FindStringSubmatch(e.Title)
			return own != nil && own[1] == m[2]
		})
		if at < 0 {
			return nil
		}
		for i := last + 1; m[1] != "" && i < at; i++ {
			if entries[i].Depth == entries[at].Depth {
				found = append(found, entries[i])
			}
		}
		found, last = append(found, entries[at]), at
	}
	return found
}

// IsThis reports whether a name only points, as "this part" does.
func IsThis(name string) bool { return thisSection.MatchString(name) }

func titledAs(entries []outline.Entry, name, current string) (found outline.Entry) {
	terms, best := index.Set(name), 0.0
	delete(terms, "section")
	delete(terms, "chapter")
	for _, e := range entries {
		switch fit := index.Coverage(name, index.Set(e.Title)); {
		case !strings.ContainsFunc(name, unicode.IsLetter):
		case IsThis(name) && e.ID == current:
			return e
		case e.Depth <= 1 && index.Coverage(e.Title, terms) == 1 && fit > best:
			found, best = e, fit
		}
	}
	return found
}
