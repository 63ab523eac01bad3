package extract

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"meno/internal/library/prose"
)

// links maps a part's relationships to their targets, both by id and by the last word of their type.
func (a *archive) links(part string) map[string]string {
	dir, name := path.Split(part)
	links := map[string]string{}
	listed, _ := a.read(dir + "_rels/" + name + ".rels") // a part need have none
	for _, r := range listed.all("Relationship") {
		target := resolve(part, r.attribute("Target"))
		links[r.attribute("Id")], links[path.Base(r.attribute("Type"))] = target, target
	}
	return links
}

func (a *archive) mainPart() string { return a.links("")["officeDocument"] }

func (a *archive) docx() ([]string, error) {
	main := a.mainPart()
	document, err := a.read(main)
	if err != nil {
		return nil, err
	}
	links := a.links(main)
	styles, _ := a.read(links["styles"]) // with none, a style's id stands for its name
	w := wordReader{styles: map[string]style{}}
	for _, e := range styles.all("style") {
		id := e.attribute("styleId")
		s := styleOf(cmp.Or(e.child("name").attribute("val"), id), e.child("pPr"))
		s.basedOn = e.child("basedOn").attribute("val")
		w.styles[id] = s
	}
	w.read(document)
	for _, kind := range []string{"footnotes", "endnotes"} {
		if notes, err := a.read(links[kind]); err == nil {
			w.read(notes)
		}
	}
	return paginate(w.stretches), nil
}

type wordReader struct {
	styles    map[string]style
	stretches []prose.Stretch
}

func (w *wordReader) read(e *element) {
	switch e.name {
	case "p":
		w.stretches = add(w.stretches, w.kindOf(e.child("pPr")), officeText(e))
	case "tr":
		w.stretches = add(w.stretches, prose.Stretch{Kind: prose.Paragraph}, row(e.all("tc"), officeText))
	case "Fallback", "del":
	default:
		for _, c := range e.children {
			w.read(c)
		}
	}
}

// style is what matters of one. It is worked out once, since any number of paragraphs may have it.
type style struct {
	level   int // a heading's, or 0
	listed  bool
	basedOn string
}

// styleOf goes by a style's English name or outline level, since its id is in the writer's language.
func styleOf(name string, properties *element) style {
	const bodyLevel = 9
	s := style{listed: properties.child("numPr") != nil}
	name = strings.ToLower(name)
	if level, err := strconv.Atoi(strings.TrimSpace(strings.TrimPrefix(name, "heading"))); err == nil && strings.HasPrefix(name, "heading") || name == "title" {
		s.level = min(max(level, 1), 6)
	} else if level, err := strconv.Atoi(properties.child("outlineLvl").attribute("val")); err == nil && level >= 0 && level < bodyLevel {
		s.level = min(level+1, 6)
	}
	return s
}

func (w *wordReader) kindOf(properties *element) prose.Stretch {
	const longestChain, longestID = 10, 253
	kind, s := prose.Paragraph, styleOf("", properties)
	s.basedOn = properties.child("pStyle").attribute("val")
	for range longestChain {
		if s.level > 0 {
			return prose.Stretch{Kind: prose.Heading, Level: s.level}
		}
		if s.listed {
			kind = prose.Item
		}
		id := s.basedOn[:min(len(s.basedOn), longestID)]
		var known bool
		if s, known = w.styles[id]; !known {
			s = styleOf(id, nil)
		}
	}
	return prose.Stretch{Kind: kind}
}

// officeText writes a paragraph of Word's or PowerPoint's. Deleted and hidden text is left out.
func officeText(e *element) string {
	switch e.name {
	case "t":
		return e.content()
	case "tab":
		return " "
	case "br", "cr":
		return "\n"
	case "noBreakHyphen":
		return "-"
	case "oMath":
		return "$" + strings.TrimSpace(officeMaths(e)) + "$"
	case "p":
		return e.join(officeText) + "\n"
	case "r":
		return officeRun(e.child("rPr"), e.join(officeText))
	case "pPr", "del", "moveFrom", "Fallback":
		return ""
	}
	return e.join(officeText)
}

func officeRun(properties *element, text string) string {
	isOn := func(name string) bool {
		value := properties.child(name).attribute("val")
		return properties.attribute(name) == "1" || properties.child(name) != nil && value != "0" && value != "false"
	}
	lift, _ := strconv.Atoi(properties.attribute("baseline"))
	switch {
	case isOn("vanish"):
		return ""
	case lift > 0 || properties.child("vertAlign").attribute("val") == "superscript":
		return raised(text)
	case isOn("b"):
		return strong(text)
	}
	return text
}

// officeMaths writes an equation as LaTeX.
func officeMaths(e *element) string {
	part := func(name string) string { return "{" + e.child(name).join(officeMaths) + "}" }
	switch e.name {
	case "t":
		return e.content()
	case "f":
		return `\frac` + part("num") + part("den")
	case "sSup":
		return part("e") + "^" + part("sup")
	case "sSub":
		return part("e") + "_" + part("sub")
	case "sSubSup":
		return part("e") + "_" + part("sub") + "^" + part("sup")
	case "nary":
		return cmp.Or(e.child("naryPr", "chr").attribute("val"), "∫") + "_" + part("sub") + "^" + part("sup") + part("e")
	case "rad":
		return strings.Replace(`\sqrt[`+part("deg")+"]", "[{}]", "", 1) + part("e")
	case "d":
		return cmp.Or(e.child("dPr", "begChr").attribute("val"), "(") + e.join(officeMaths) + cmp.Or(e.child("dPr", "endChr").attribute("val"), ")")
	}
	return e.join(officeMaths)
}

// pptx gives a page for each slide, in the order of the show, with its speaker's notes.
func (a *archive) pptx() (pages []string, err error) {
	main := a.mainPart()
	show, err := a.read(main)
	if err != nil {
		return nil, err
	}
	links := a.links(main)
	slides := show.child("presentation", "sldIdLst").all("sldId")
	if len(slides) > a.limits.Pages {
		return nil, a.limits.TooManyPages()
	}
	for _, listed := range slides {
		part := links[listed.attribute("r:id")]
		slide, err := a.read(part)
		if err != nil {
			return nil, err
		}
		stretches := shapes(slide, prose.Item)
		slices.SortStableFunc(stretches, func(a, b prose.Stretch) int { return cmp.Compare(b.Level, a.Level) }) // the title first
		if notes, err := a.read(a.links(part)["notesSlide"]); err == nil {
			stretches = append(stretches, shapes(notes, prose.Paragraph)...)
		}
		pages = append(pages, prose.Join(stretches))
	}
	return pages, nil
}

func shapes(slide *element, kind string) (stretches []prose.Stretch) {
	for _, shape := range slide.all("sp") {
		switch shape.child("nvSpPr", "nvPr", "ph").attribute("type") {
		case "sldNum", "dt", "ftr", "hdr":
		case "title", "ctrTitle":
			stretches = add(stretches, prose.Stretch{Kind: prose.Heading, Level: 1}, officeText(shape))
		default:
			for _, p := range shape.all("p") {
				stretches = add(stretches, prose.Stretch{Kind: kind}, officeText(p))
			}
		}
	}
	for _, tr := range slide.all("tr") {
		stretches = add(stretches, prose.Stretch{Kind: prose.Paragraph}, row(tr.all("tc"), officeText))
	}
	return stretches
}
