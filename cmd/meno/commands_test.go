package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"meno/internal/platform/db"
	"meno/internal/platform/db/dbtest"
	"meno/internal/platform/llm/llmtest"
)

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestCommandLine(t *testing.T) {
	runMeno(t, "--help", "").want(t, 0, "doctor", "--public-url", "MENO_PUBLIC_URL")
	runMeno(t, "dance", "").want(t, 2, "dance", "--help")
	runMeno(t, "serve --limit-turns=lots", "", "MENO_LOG_LEVEL=loud").want(t, 1, "MENO_LIMIT_TURNS must", "MENO_LOG_LEVEL must")
}

func TestFlagsBeatTheEnvironmentWhichBeatsTheFile(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, ".env", "MENO_ADDR=127.0.0.1:0\nMENO_DATA=from-file\n")
	runMeno(t, "doctor", "").want(t, 0, "from-file")
	runMeno(t, "doctor", "", "MENO_DATA=from-environment").want(t, 0, "from-environment")
	runMeno(t, "doctor --data from-flag", "", "MENO_DATA=from-environment").want(t, 0, "from-flag")
}

func TestOpenAPIPrintsWhatIsServedWhateverTheSettings(t *testing.T) {
	printed := runMeno(t, "openapi", "", "MENO_DATABASE_URL=nonsense")
	printed.want(t, 0, `"create_guest"`)
	m := startMeno(t, dbtest.Place{Folder: t.TempDir()}, "MENO_LIMITS=off", "MENO_LIMIT_MESSAGE_CHARS=50")
	if m.nobody.Do(t, "GET /openapi.json", "", nil).Body != printed.out {
		t.Error("the served document differs")
	}
}

func TestABusyPort(t *testing.T) {
	other := httptest.NewServer(http.NotFoundHandler())
	defer other.Close()
	settings := environ(dbtest.Place{Folder: t.TempDir()}, "MENO_ADDR="+other.Listener.Addr().String())
	runMeno(t, "", "", settings...).want(t, 1, "already in use", "--addr")
	runMeno(t, "doctor", "", settings...).want(t, 1, "already in use", "--addr")
}

func TestDoctorThroughADatabasesLife(t *testing.T) {
	dbtest.EachPlace(t, func(t *testing.T, place dbtest.Place) {
		runMeno(t, "doctor", "", environ(place)...).want(t, 0, "when it starts", "is free", "No model")
		m := startMeno(t, place)
		runMeno(t, "doctor --addr "+strings.TrimPrefix(m.nobody.URL, "http://"), "", environ(place)...).want(t, 0, "is up to date", "already running")
		m.stop()

		if _, err := place.Open(t).Exec(t.Context(), `INSERT INTO schema_versions (version_id, is_applied) VALUES (9999, TRUE)`); err != nil {
			t.Fatal(err)
		}
		runMeno(t, "doctor", "", environ(place)...).want(t, 1, "newer Meno", "Upgrade")
		runMeno(t, "serve", "", environ(place)...).want(t, 1, "newer Meno")
	})
}

func TestDoctorSaysHowToMend(t *testing.T) {
	damaged := t.TempDir()
	file := filepath.Join(damaged, db.FileName)
	writeFile(t, file, strings.Repeat("not a database ", 100))
	notPostgres := httptest.NewServer(http.NotFoundHandler())
	notPostgres.Close()
	refusing := llmtest.Start(t, llmtest.Always(llmtest.Fail(http.StatusUnauthorized)))

	for fix, settings := range map[string]texts{
		"Set MENO_DATA":         {"MENO_DATA=" + file},
		"Restore meno.db":       {"MENO_DATA=" + damaged},
		"PostgreSQL is running": {"MENO_DATABASE_URL=postgres://meno:hunter2@" + notPostgres.Listener.Addr().String()},
		"not of the form":       {"MENO_DATABASE_URL=postgres://meno:hunter2%zz@[/"},
		"needs MENO_MODEL":      {"MENO_MODEL_URL=" + refusing.URL},
		"MENO_MODEL_KEY":        {"MENO_MODEL_URL=" + refusing.URL, "MENO_MODEL=stand-in", "MENO_MODEL_KEY=hunter2"},
	} {
		got := runMeno(t, "doctor", "", environ(dbtest.Place{Folder: t.TempDir()}, settings...)...)
		got.want(t, 1, "failed", fix)
		if strings.Contains(got.out+got.err, "hunter2") {
			t.Errorf("a secret was printed: %s", got.out)
		}
	}
}
