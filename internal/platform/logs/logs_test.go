package logs_test

import (
	"encoding/json"
	"log/slog"
	"strings"
	"testing"

	"meno/internal/platform/logs"
)

func TestFormatsAwayFromATerminal(t *testing.T) {
	for format, wantJSON := range map[string]bool{"auto": true, "json": true, "text": false} {
		var out strings.Builder
		log := logs.New(&out, format, slog.LevelInfo)
		log.Debug("hidden")
		log.Info("shown", "count", 1)
		got := out.String()
		if json.Valid([]byte(got)) != wantJSON || !strings.Contains(got, "shown") || strings.Contains(got, "hidden") || strings.Contains(got, "\x1b") {
			t.Errorf("%s: got %q", format, got)
		}
	}
}
