package outline

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"meno/internal/library/prose"
)

var (
	pageTitle    = regexp.MustCompile(`^(?i:page|scan|img|image|seite)?[ _-]*\d+(\.\w+)?$`)
	contentsHead = regexp.MustCompile(`^(?i:(brief |table of )?contents|inhalt(sverzeichnis)?|sommaire|table des matières|[íi]ndice|contenidos?|inhoud|目录|目次)$`)
	// Lines may have been joined, so an entry ends at a number that is followed by the end or by another's start.
	contentsEntry = regexp.MustCompile(`(?:^|\s)((?:\pL+ \d+[.:]? |\d+(?:\.\d+)*\.? )?[\pL“"‘'(][^\n]*?)[ .·…_\t]*[ .·…_\t](\d{1,4})(?:\s|$)`)
	sectionNumber = regexp.MustCompile(`^\d+((?:\.\d+)*)\.?\s`)
	chapterWord   = regexp.MustCompile(`^(?i:chapter|unit|part|module|kapitel|chapitre|capítulo|appendix) (\d+|[IVXLC]+|[A-Z])[.:]?(\s|$)`)
)

// fromContents reads a contents page, and the pages that carry it on.
func fromContents(pages []Page) (entries []Entry) {
	const frontMatter = 30
	after := 0
	for i, page := range pages[:min(len(pages), frontMatter)] {
		stretches := prose.Stretches(page.Text)
		headed := slices.ContainsFunc(stretches, func(s prose.Stretch) bool { return contentsHead.MatchString(prose.Plain(s.Text)) })
		if !headed && after == 0 {
			continue
		}
		listed := listedOn(stretches)
		if !headed && (len(listed) < 2 || 3*len(listed) < 2*len(stretches)) {
			break
		}
		entries, after = append(entries, listed...), i+1
	}
	return place(withDepths(entries), pages, after)
}

// listedOn gives a page's entries, with their printed numbers for pages.
func listedOn(stretches []prose.Stretch) (entries []Entry) {
	for _, s := range stretches {
		for line := range strings.SplitSeq(s.Text, "\n") {
			for line = prose.Plain(line); ; {
				at := contentsEntry.FindStringSubmatchIndex(line)
				if at == nil || at[3]-at[2] > LongestTitle {
					break
				}
				printed, _ := strconv.Atoi(line[at[4]:at[5]])
				entries, line = append(entries, Entry{Title: line[at[2]:at[3]], Page: printed}), line[at[1]:]
			}
		}
	}
	return entries
}

// withDepths goes by numbering. An entry with no number belongs to the chapter above it, if there are chapters by that name.
func withDepths(entries []Entry) []Entry {
	var inChapter bool
	for i, e := range entries {
		switch number := sectionNumber.FindStringSubmatch(e.Title); {
		case chapterWord.MatchString(e.Title):
			inChapter = true
		case number != nil:
			entries[i].Depth = strings.Count(number[1], ".")
		case inChapter && !backMatter.MatchString(e.Title):
			entries[i].Depth = 1
		}
	}
	return entries
}

var backMatter = regexp.MustCompile(`^(?i:index|glossary|answers|bibliography|references)$`)

// place turns printed numbers into pages, by their labels or else by where most titles are found. If few
// titles are where the contents say, it was no contents page.
func place(entries []Entry, pages []Page, after int) []Entry {
	byLabel := map[string]int{}
	for i := len(pages) - 1; i >= after; i-- {
		byLabel[pages[i].Label] = i + 1
	}
	blocks := map[int][]prose.Stretch{}
	isOn := func(e Entry, page int) bool {
		if page <= after || page > len(pages) {
			return false
		}
		if blocks[page] == nil {
			blocks[page] = prose.Stretches(pages[page-1].Text)
		}
		return slices.ContainsFunc(blocks[page], func(s prose.Stretch) bool { return Opens(e.Title, s.Text) })
	}
	const sampled, furthest = 12, 40
	offset, most := 0, 0
	for try := -furthest; try <= furthest; try++ {
		found := 0
		for _, e := range entries[:min(len(entries), sampled)] {
			if isOn(e, e.Page+try) {
				found++
			}
		}
		if found > most {
			offset, most = try, found
		}
	}
	confirmed := 0
	for i, e := range entries {
		labelled := byLabel[strconv.Itoa(e.Page)]
		if entries[i].Page += offset; labelled != 0 && (isOn(e, labelled) || !isOn(e, entries[i].Page)) {
			entries[i].Page = labelled
		}
		if isOn(e, entries[i].Page) {
			confirmed++
		}
	}
	if 3*confirmed < len(entries) {
		return nil
	}
	return entries
}

// fromHeadings leaves out a heading that is on page after page, and a title that stands alone above all the others.
func fromHeadings(pages []Page) (entries []Entry) {
	for i, page := range pages {
		for _, s := range prose.Stretches(page.Text) {
			if s.Kind != prose.Heading || s.Level > 4 {
				continue
			}
			e, last := Entry{Title: prose.Plain(s.Text), Depth: s.Level, Page: i + 1}, len(entries)-1
			switch {
			case last >= 0 && entries[last].Title == e.Title:
			case last >= 0 && entries[last].Page == e.Page && chapterWord.FindString(entries[last].Title) == entries[last].Title && !sectionNumber.MatchString(e.Title):
				entries[last].Title, entries[last].Depth = entries[last].Title+" "+e.Title, min(entries[last].Depth, e.Depth)
			default:
				entries = append(entries, e)
			}
		}
	}
	// Small headings under a title, before its first section, are its authors and dates.
	for len(entries) > 2 && entries[1].Page == 1 && entries[1].Depth > entries[0].Depth+1 && entries[1].Depth >= entries[2].Depth &&
		slices.ContainsFunc(entries[2:], func(e Entry) bool { return e.Page == 1 && e.Depth == entries[0].Depth+1 }) {
		entries = slices.Delete(entries, 1, 2)
	}
	if len(entries) > 2 && !chapterWord.MatchString(entries[0].Title) && !sectionNumber.MatchString(entries[0].Title) &&
		!slices.ContainsFunc(entries[1:], func(e Entry) bool { return e.Depth <= entries[0].Depth }) {
		return entries[1:]
	}
	return entries
}

// Solutions are also a chapter of chemistry, so the word alone counts only in an appendix.
var answersTitle = regexp.MustCompile(`(?i)^appendix \w+[.:]? solutions$|^(?:(?:appendix \w+|[\d.]+)[.:]? )?(?:answers$|(?:selected|odd-numbered|worked|hints and) (?:answers|solutions)$|` +
	`(?:selected )?(?:answers|solutions) (?:(?:to|for) (?:\pL+[ -])*(?:exercises|problems|questions|chapter)|and (?:hints|solutions|answers))|` +
	`answer key|mark scheme|lösungen (?:der|zu) \S*(?: \S*)?aufgaben|solucionario|corrigés?)`)

// IsAnswers reports whether a section's title says that it holds the answers to exercises.
func IsAnswers(title string) bool { return answersTitle.MatchString(title) }

var firstChapter = regexp.MustCompile(`(?i)^(?:\pL+ )?1(?:\.1)?[.:)]?\s`)

// FrontMatter counts the titles, such as a title page's and a preface's, that stand before a first numbered chapter.
func FrontMatter(titles []string) int {
	const most = 8
	return max(0, slices.IndexFunc(titles[:min(len(titles), most)], firstChapter.MatchString))
}
