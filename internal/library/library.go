// Package library owns documents: taking them in, their pages, outlines and passages, who may read
// them, and search.
package library

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"meno/internal/account"
	"meno/internal/library/extract"
	"meno/internal/platform/blob"
	"meno/internal/platform/db"
	"meno/internal/platform/jobs"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/platform/pdf"
	"meno/internal/platform/picture"
	"meno/internal/platform/prompt"
	"meno/internal/safety"
)

// Migrations creates this package's tables.
//
//go:embed migrations/*.sql
var Migrations embed.FS

// Limits bound one file, and all of one person's.
type Limits struct {
	extract.Limits
	FileMB, LibraryMB int
}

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
	// Shipped holds the Markdown files that everyone can read.
	Shipped fs.FS
	// Outlined is called in the transaction that stores or changes a document's outline.
	Outlined func(ctx context.Context, tx *db.Tx, id string, by llm.Spender) error
	Limits   Limits
	Now      func() time.Time
	Log      *slog.Logger
}

// Library is everybody's documents.
type Library struct {
	o                                   Options
	reading, scanning, outlining, embed *jobs.Kind[task]
	// turn lets one file be read at a time, which leaves a core and a PDFium for learners who are waiting.
	turn, drawing chan struct{}
	// inLine is set once a file has been kept waiting for its turn.
	inLine atomic.Bool

	shipping sync.Mutex
	shipped  bool
}

// task is the arguments of each of this package's jobs.
type task struct {
	Document    string `json:"document"`
	Account     string `json:"account,omitempty"`
	RemoteGuest bool   `json:"remote_guest,omitempty"`
	// After is the last scanned page that has been tried.
	After int `json:"after,omitempty"`
}

func taskFor(id string, caller op.Caller) task {
	return task{Document: id, Account: caller.ID, RemoteGuest: account.Spender(caller).RemoteGuest}
}

func (t task) spender() llm.Spender {
	return llm.Spender{Account: t.Account, RemoteGuest: t.RemoteGuest}
}

// New registers the jobs, and starts nothing.
func New(o Options) *Library {
	l := &Library{o: o, turn: make(chan struct{}, 1), drawing: make(chan struct{}, 2)}
	l.reading = jobs.Register(o.Jobs, "read_document", whileThere(l.read)).OnFailure(l.giveUpReading)
	l.scanning = jobs.Register(o.Jobs, "read_scan", whileThere(l.scan)).OnFailure(whileThere(l.giveUpScan))
	l.outlining = jobs.Register(o.Jobs, "outline_document", whileThere(l.outlineByModel))
	l.embed = jobs.Register(o.Jobs, "embed_passages", whileThere(l.embedPassages))
	return l
}

// whileThere ends a job quietly once its document has been deleted.
func whileThere(work func(context.Context, task) error) func(context.Context, task) error {
	return func(ctx context.Context, t task) error {
		if err := work(ctx, t); !errors.Is(err, errNoDocument) {
			return err
		}
		return nil
	}
}

const ofOwnDocument = "document_id IN (SELECT id FROM documents WHERE account_id = $1)"

// Holdings are this package's tables. The index is made from the pages, so its bytes are left out.
var Holdings = []account.Holding{
	{
		Table: "documents", Whose: account.Own, Files: blobFolder, Ending: "'.' || kind", Filed: "account_id IS NOT NULL", Key: "id",
		Old: "used_at < $1 AND account_id IS NOT NULL AND id NOT IN (SELECT document_id FROM document_shares)",
		Shown: "id account_id digest name title kind bytes status error pages pages_done passages terms outline_source " +
			"scanning scan_note paused_at space created_at used_at",
	},
	{Table: "document_pages", Whose: ofOwnDocument, Shown: "document_id number label margin source hidden text"},
	{Table: "sections", Whose: ofOwnDocument, Shown: "document_id position id depth title page last_page"},
	{Table: "document_shares", Whose: ofOwnDocument, Shown: "document_id class_id"},
	{Table: "passages", Whose: ofOwnDocument, Shown: "document_id number", Withheld: "text"},
	{Table: "passage_roles", Whose: ofOwnDocument, Shown: "document_id first_number last_number role"},
	{Table: "postings", Whose: ofOwnDocument, Shown: "document_id bucket batch", Withheld: "data"},
	{Table: "passage_vectors", Whose: ofOwnDocument, Shown: "document_id number model dimensions", Withheld: "vectors"},
}
