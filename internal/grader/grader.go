// Package grader owns Grade: papers that are handed in, their marks, and a teacher's class sets.
//
// A paper goes through small jobs: open.go opens each file, transcribe.go has a model read each page that is not typed,
// and pairing.go splits the questions and pairs the answers. Marking is code's, or a model's in opinion.go.
// Each job ends in [Grader.advance], which queues whatever has become possible.
package grader

import (
	"context"
	"embed"
	"log/slog"
	"time"

	"meno/internal/account"
	"meno/internal/maths/expr"
	"meno/internal/memory"
	"meno/internal/platform/blob"
	"meno/internal/platform/db"
	"meno/internal/platform/jobs"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/platform/pdf"
	"meno/internal/platform/picture"
	"meno/internal/platform/prompt"
	"meno/internal/safety"
	"meno/internal/tutor"
)

// Migrations creates this package's tables.
//
//go:embed migrations/*.sql
var Migrations embed.FS

// Limits bound what is handed in at once, and all that one person or class keeps.
type Limits struct{ UploadMB, Pages, KeptMB int }

// Options are what [New] needs.
type Options struct {
	DB       *db.DB
	Blobs    *blob.Store
	Jobs     *jobs.Queue
	Model    *llm.Client
	Prompts  *prompt.Book
	PDF      *pdf.Reader
	Pictures *picture.Cleaner
	Safety   *safety.Safety
	Tutor    *tutor.Tutor
	Memory   *memory.Memory
	// StartSet opens in Solve any of the questions that the learner has been set, so that guesses at them can be counted.
	StartSet func(ctx context.Context, learner op.Caller, questions []string) error
	Limits   Limits
	Maths    expr.Limits
	Now      func() time.Time
	Log      *slog.Logger
}

// Grader marks papers.
type Grader struct {
	o                                                  Options
	opening, transcribing, splitting, pairing, scoring *jobs.Kind[task]
	pictures                                           *pictures
}

// task is the arguments of each of this package's jobs. Part is a file, a page or a mark.
type task struct {
	Paper   string `json:"paper"`
	Grading string `json:"grading,omitempty"`
	Part    string `json:"part,omitempty"`
}

// New registers the jobs, and starts nothing.
func New(o Options) *Grader {
	g := &Grader{o: o, pictures: newPictures()}
	register := func(name string, work func(context.Context, task) error) *jobs.Kind[task] {
		return jobs.Register(o.Jobs, name, whileThere(work)).OnFailure(whileThere(g.giveUp))
	}
	g.opening, g.transcribing = register("open_paper_file", g.open), register("read_paper_page", g.readPage)
	g.splitting, g.pairing, g.scoring = register("split_paper", g.split), register("pair_answers", g.pair), register("mark_answer", g.score)
	return g
}

const (
	blobFolder = "papers/"
	ownPapers  = `SELECT id FROM papers WHERE account_id = $1`
	// A class set's script is the learner's to download once it is released. It goes with their account either way.
	ownGradings = `SELECT id FROM gradings WHERE account_id = $1 AND released`
	ownFiles    = `paper_id IN (` + ownPapers + `) OR grading_id IN (SELECT id FROM gradings WHERE account_id = $1)`
)

// Holdings are this package's tables.
var Holdings = []account.Holding{
	{
		Table: "papers", Whose: account.Own, Old: "created_at < $1", Key: "id",
		Shown: "id account_id class_id remote_guest title combined stage questions note version created_at", Withheld: "guides",
	},
	{Table: "gradings", Whose: account.Own, Shown: "id paper_id account_id file_name written_name stage strays concern released version created_at", Withheld: "unraised"},
	{Table: "paper_files", Whose: ownFiles, Files: blobFolder, Ending: "'.' || kind", Shown: "id paper_id grading_id role name kind bytes opened error"},
	{Table: "paper_pages", Whose: `file_id IN (SELECT id FROM paper_files WHERE ` + ownFiles + `)`, Shown: "id file_id number state quarters lines note paused_at"},
	{Table: "marks", Whose: `grading_id IN (` + ownGradings + `)`, Shown: "id grading_id label state content paused_at"},
}
