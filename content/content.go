// Package content is what ships inside Meno to be studied.
package content

import (
	"embed"
	"io/fs"
)

// Documents are in every library. A file's name is its id, so it stays, and its first line is its title.
//
//go:embed *.md
var Documents embed.FS

//go:embed exercises
var exercises embed.FS

// Exercises are Teach's, in a folder for each module. A file's name, without its number, is its id, so it stays.
func Exercises() fs.FS {
	folder, _ := fs.Sub(exercises, "exercises") // which fails only for a malformed name
	return folder
}
