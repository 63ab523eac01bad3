package jobs

import (
	"fmt"
	"io/fs"
	"strings"

	"github.com/riverqueue/river/riverdriver"

	"meno/internal/platform/db"
)

// Migrations creates River's tables with River's own SQL. A newer River's versions need a new
// entry. There are two because PostgreSQL must commit a new state before it can be used.
var Migrations fs.FS = db.Scripts{4: riverVersions(1, 4), 5: riverVersions(5, 8)}

func riverVersions(first, last int) func(db.Kind) (string, error) {
	return func(kind db.Kind) (string, error) {
		files := newDriver(nil, kind).GetMigrationFS(riverdriver.MigrationLineMain)
		var script strings.Builder
		for version := first; version <= last; version++ {
			names, _ := fs.Glob(files, fmt.Sprintf("migration/main/%03d_*.up.sql", version))
			if len(names) != 1 {
				return "", fmt.Errorf("find version %d of River's tables: %w", version, fs.ErrNotExist)
			}
			statements, err := fs.ReadFile(files, names[0])
			if err != nil {
				return "", err
			}
			script.WriteString(unqualified(statements) + "\n")
		}
		return script.String(), nil
	}
}

// unqualified leaves out the place for a schema's name, so that the tables go beside Meno's.
func unqualified(statements []byte) string {
	return strings.ReplaceAll(string(statements), "/* TEMPLATE: schema */", "")
}
