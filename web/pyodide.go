package web

import (
	"embed"
	"io/fs"
)

//go:embed pyodide
var pyodide embed.FS

// Pyodide returns Python for the browser, as pyodide/<version>/<file>.gz. `make pyodide` refills it.
func Pyodide() fs.FS { return pyodide }
