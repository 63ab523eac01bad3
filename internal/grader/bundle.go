package grader

import (
	"cmp"
	"slices"
	"time"

	"meno/internal/grader/mark"
	"meno/internal/grader/paper"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/safety"
)

// These are stored: the stages of a paper or a script, the states of a page or a mark, and the roles and kinds of a file.
const (
	held, reading, ready          = "held", "reading", "ready"
	queued, done, failed          = "queued", "done", "failed"
	ofQuestions, ofKey, ofAnswers = "questions", "key", "answers"
	kindPDF, kindPhoto, kindText  = "pdf", "jpg", "txt"
)

var errGone = op.Errorf(op.NotFound, "That paper isn't here. It may have been deleted.")

// bundle is a paper with some or all of its scripts.
type bundle struct {
	id, owner, class, title, stage, note string
	remoteGuest, combined                bool
	questions                            []question
	guides                               map[string]paper.Guide
	version                              int
	createdAt                            time.Time
	files                                files
	scripts                              []*script
}

// question is a paper's, with the concept that it names if the engine has no skill for it.
type question struct {
	paper.Question
	Concept     string `json:"concept,omitempty"`
	ConceptName string `json:"concept_name,omitempty"`
}

// script is a row of gradings: one learner's answers.
type script struct {
	id, learner, fileName, writtenName, stage, unraised string
	strays                                              []paper.Stray
	concern                                             safety.Concern
	released                                            bool
	version                                             int
	createdAt                                           time.Time
	files                                               files
	answers                                             map[string]*answer
}

type files []*file

type file struct {
	id, grading, role, name, kind, error string
	opened                               bool
	pages                                []*page
}

type page struct {
	id, state, note  string
	file             *file
	number, quarters int
	lines            []paper.Line
	pausedAt         time.Time
}

// answer is a row of marks. Its exported fields are its content.
type answer struct {
	id, label, state string
	pausedAt         time.Time

	Lines []paper.Line `json:"lines"`
	// Doubt and Astray are the pairing's, and Incomplete is set if some of the script could not be read.
	Astray     bool   `json:"astray,omitempty"`
	Doubt      string `json:"doubt,omitempty"`
	Incomplete bool   `json:"incomplete,omitempty"`
	// Basis is a checksum of all that the mark was made from, so that it is not paid for again unless that changes.
	Basis uint32 `json:"basis"`
	// Corrected is a person's transcription, and Override a teacher's mark.
	Corrected *string    `json:"corrected,omitempty"`
	Mark      mark.Mark  `json:"mark"`
	Override  *mark.Mark `json:"override,omitempty"`
	// InSolve is set if the question was open in Solve, which keeps its own evidence.
	InSolve bool `json:"in_solve,omitempty"`
	// Fed is the outcome that memory was given, and FedAt when.
	Fed   string    `json:"fed,omitempty"`
	FedAt time.Time `json:"fed_at,omitzero"`
}

// standing is the mark that counts.
func (a *answer) standing() mark.Mark { return *cmp.Or(a.Override, &a.Mark) }

// spender is who pays. A class set is the school's, since one teacher's allowance for a day would not cover it.
func (b *bundle) spender() llm.Spender {
	return llm.Spender{Account: b.owner, RemoteGuest: b.remoteGuest}
}

func (b *bundle) question(label string) (question, bool) {
	at := slices.IndexFunc(b.questions, func(q question) bool { return q.Label == label })
	if at < 0 {
		return question{}, false
	}
	return b.questions[at], true
}

func (b *bundle) allFiles() files {
	all := slices.Clone(b.files)
	for _, s := range b.scripts {
		all = append(all, s.files...)
	}
	return all
}

// answerFiles hold a script's answers.
func (b *bundle) answerFiles(s *script) files {
	if b.combined {
		return append(b.files.of(ofQuestions), s.files...)
	}
	return s.files
}

func (fs files) of(role string) files {
	return slices.DeleteFunc(slices.Clone(fs), func(f *file) bool { return f.role != role })
}

// pages lists those in any of the states, or with none given all.
func (fs files) pages(states ...string) (pages []*page) {
	for _, f := range fs {
		for _, p := range f.pages {
			if len(states) == 0 || slices.Contains(states, p.state) {
				pages = append(pages, p)
			}
		}
	}
	return pages
}

func (fs files) page(id string) *page {
	pages := fs.pages()
	if at := slices.IndexFunc(pages, func(p *page) bool { return p.id == id }); at >= 0 {
		return pages[at]
	}
	return nil
}

func (fs files) lines() (lines []paper.Line) {
	for _, p := range fs.pages() {
		lines = append(lines, p.lines...)
	}
	return lines
}

func (fs files) areOpen() bool {
	return !slices.ContainsFunc(fs, func(f *file) bool { return !f.opened })
}
func (fs files) areRead() bool { return fs.areOpen() && len(fs.pages(held, queued)) == 0 }
