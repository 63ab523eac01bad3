// Package peer owns Teach: a learner's sessions with a peer who believes wrong things, their logs, and a teacher's view of them.
//
// The peer's turn is package mind's. Python runs in the browser, which sends what it printed; the server compares.
package peer

import (
	"embed"
	"time"

	"meno/internal/account"
	"meno/internal/peer/catalogue"
	"meno/internal/peer/research"
	"meno/internal/platform/db"
	"meno/internal/platform/llm"
	"meno/internal/platform/prompt"
	"meno/internal/safety"
)

// Migrations creates the tables of this package and of those inside it.
//
//go:embed migrations/*.sql
var Migrations embed.FS

// Options are what [New] needs.
type Options struct {
	DB        *db.DB
	Catalogue *catalogue.Catalogue
	Research  research.Research
	Model     *llm.Client
	Prompts   *prompt.Book
	Safety    *safety.Safety
	Now       func() time.Time
}

// Teach holds every session.
type Teach struct{ o Options }

// New does not use the database.
func New(o Options) *Teach { return &Teach{o} }

// Holdings are the tables of this package and of those inside it.
var Holdings = []account.Holding{
	{
		Table: "peer_sessions", Whose: account.Own, Old: "updated_at < $1", Key: "id",
		Shown: "id account_id exercise_id version title latest events created_at updated_at completed_at", Withheld: "work",
	},
	{
		Table: "peer_events", Whose: `session_id IN (SELECT id FROM peer_sessions WHERE account_id = $1)`,
		Shown: "session_id number kind mode model prompt_hash facts created_at", Withheld: "notes",
	},
	{Table: "exercise_uploads", Whose: account.Own, Shown: "id account_id name module source version created_at"},
	{Table: "consents", Whose: account.Own, Shown: "id class_id account_id consent_text agreed by_teacher latest created_at"},
	{Table: "pseudonyms", Whose: account.Own, Shown: "account_id pseudonym"},
}
