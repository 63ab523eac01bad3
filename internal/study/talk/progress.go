package talk

import (
	"regexp"
	"strings"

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
			return News(news), m[1]
		}
	}
	return NoNews, ""
}

var (
	leadingWord   = regexp.MustCompile(`^(?:ok|okay|so|well|hi|help),? `)
	sectionNumber = regexp.MustCompile(`(?i)^(?:(?:chapter|section|unit|part|lesson|ch\.?|§) ?)?(\d+(?:\.\d+)*)\b`)
	thisSection   = regexp.MustCompile(`^(?:it|this|that)(?: section| part| one| chapter)?$`)
)

// IsSectionNumber reports whether a name is only a number such as 5.3, or chapter 2.
func IsSectionNumber(name string) bool { return sectionNumber.FindString(name) == name }

// IsThis reports whether a name only points, as "this part" does.
func IsThis(name string) bool { return thisSection.MatchString(name) }

// FindSection finds the section that a name means: by its number, by the words of its title, or as "this". It gives the zero value for none.
func FindSection(entries []outline.Entry, name, current string) (found outline.Entry) {
	terms, number, best := index.Set(name), "", 0.0
	if IsSectionNumber(name) {
		number = sectionNumber.FindStringSubmatch(name)[1]
	}
	delete(terms, "section")
	delete(terms, "chapter")
	for _, e := range entries {
		own := sectionNumber.FindStringSubmatch(e.Title)
		switch fit := index.Coverage(name, index.Set(e.Title)); {
		case IsThis(name) && e.ID == current, own != nil && own[1] == number:
			return e
		case number == "" && e.Depth <= 1 && index.Coverage(e.Title, terms) == 1 && fit > best:
			found, best = e, fit
		}
	}
	return found
}
