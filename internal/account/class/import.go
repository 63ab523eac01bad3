package class

import (
	"cmp"
	"context"
	"strings"

	"meno/internal/account"
	"meno/internal/account/roster"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

const mostRosterBytes = 1 << 20

type rosterFile struct {
	ID
	File    op.File `json:"file" doc:"CSV or TSV with a header such as Name, or a list of names, one to a line."`
	Preview bool    `json:"preview,omitempty" doc:"Say what would be done, and change nothing."`
}

// RosterRow is what became, or would become, of one row.
type RosterRow struct {
	Row     int    `json:"row" doc:"As a spreadsheet numbers it."`
	Name    string `json:"name"`
	Age     int    `json:"age"`
	Grade   int    `json:"grade"`
	Outcome string `json:"outcome" enum:"add,present,skip" doc:"A name that is on the register already is not added again."`
	Message string `json:"message,omitempty" doc:"Why it is skipped, or what is left out of it."`
}

// RosterImport is a file, row by row.
type RosterImport struct {
	Rows    []RosterRow `json:"rows"`
	Ignored []string    `json:"ignored" doc:"The columns that are not used."`
	Added   int         `json:"added" doc:"How many learners are, or would be, added."`
}

func (s *Classes) importRoster(ctx context.Context, caller op.Caller, in rosterFile) (result RosterImport, err error) {
	if err := enrolling(ctx, s.o.DB, caller.ID, in.ClassID); err != nil {
		return RosterImport{}, err
	}
	list, err := roster.Read(in.File.Data)
	if err != nil {
		return RosterImport{}, err
	}
	err = s.o.DB.Write(ctx, func(tx *db.Tx) error {
		if err := lock(ctx, tx, in.ClassID); err != nil {
			return err
		}
		members, err := Members(ctx, tx, caller.ID, in.ClassID)
		if err != nil {
			return err
		}
		if result = plan(list, members); len(members)+result.Added > MostLearners {
			return op.Errorf(op.Invalid, "That list would give the class %d learners, and the limit is %d. Split it into classes first.",
				len(members)+result.Added, MostLearners)
		}
		for _, row := range result.Rows {
			if err == nil && row.Outcome == "add" && !in.Preview {
				_, err = Add(ctx, tx, in.ClassID, account.Person{Name: row.Name, Age: row.Age, Grade: row.Grade}, s.o.Now())
			}
		}
		return err
	})
	return result, err
}

// plan matches each name on the register with one row, so that a second import adds only who is new.
func plan(list roster.Roster, members []Member) RosterImport {
	present := map[string]int{}
	for _, m := range members {
		present[strings.ToLower(m.Name)]++
	}
	result := RosterImport{Ignored: list.Ignored}
	for _, e := range list.Entries {
		row := RosterRow{Row: e.Row, Name: e.Name, Age: e.Age, Grade: e.Grade, Outcome: "add", Message: cmp.Or(e.Fault, e.Note)}
		switch name := strings.ToLower(e.Name); {
		case e.Fault != "":
			row.Outcome = "skip"
		case present[name] > 0:
			row.Outcome = "present"
			present[name]--
		default:
			result.Added++
		}
		result.Rows = append(result.Rows, row)
	}
	return result
}
