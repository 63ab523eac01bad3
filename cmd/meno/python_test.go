package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestPythonInstall(t *testing.T) {
	t.Parallel()
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "not a wheel") }))
	t.Cleanup(mirror.Close)
	settings := texts{"MENO_DATA=" + t.TempDir(), "MENO_PYTHON_MIRROR=" + mirror.URL}

	runMeno(t, "python install", "", settings...).want(t, 1, "1 of 16", "is not the expected file")
	runMeno(t, "python install --from "+t.TempDir(), "", settings...).want(t, 1, "lacks these files", "numpy-", "pillow-", "seaborn-", "narwhals-")
}
