// Package content is what ships inside Meno to be studied.
package content

import "embed"

// Documents are in every library. A file's name is its id, so it stays, and its first line is its title.
//
//go:embed *.md
var Documents embed.FS
