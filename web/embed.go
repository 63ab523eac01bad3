// Package web holds the built web app. `make web` rebuilds it.
package web

import (
	"embed"
	"io/fs"
)

//go:embed all:dist
var dist embed.FS

// App returns the app's files, with index.html at the root.
func App() (fs.FS, error) { return fs.Sub(dist, "dist") }
