// Package qr draws QR codes, for a page and for a terminal.
package qr

import (
	"fmt"
	"strings"

	encoder "rsc.io/qr"
)

// margin is the blank border that a scanner needs, in modules.
const margin = 4

// Code is a QR code, with its border, as an SVG path.
type Code struct {
	Size int    `json:"size" doc:"The side of the square, in the path's units."`
	Path string `json:"path" doc:"The dark parts, as SVG path data to be stroked one unit wide."`
}

// Draw encodes a text.
func Draw(text string) (Code, error) {
	code, err := encoder.Encode(text, encoder.M)
	if err != nil {
		return Code{}, fmt.Errorf("make a QR code: %w", err)
	}
	var path strings.Builder
	for y := range code.Size {
		for x := 0; x < code.Size; x++ {
			start := x
			for code.Black(x, y) {
				x++
			}
			if x > start {
				fmt.Fprintf(&path, "M%d %d.5h%d", start+margin, y+margin, x-start)
			}
		}
	}
	return Code{Size: code.Size + 2*margin, Path: path.String()}, nil
}

// Blocks encodes a text as lines of block characters, inked where the code is light. With colour they
// are white on black, whatever the terminal's own colours.
func Blocks(text string, colour bool) (string, error) {
	code, err := encoder.Encode(text, encoder.M)
	if err != nil {
		return "", fmt.Errorf("make a QR code: %w", err)
	}
	blocks := map[[2]bool]string{{false, false}: "█", {false, true}: "▀", {true, false}: "▄", {true, true}: " "}
	before, after := "", ""
	if colour {
		before, after = "\x1b[97;40m", "\x1b[0m"
	}
	var lines strings.Builder
	for y := -margin; y < code.Size+margin; y += 2 {
		lines.WriteString(before)
		for x := -margin; x < code.Size+margin; x++ {
			lines.WriteString(blocks[[2]bool{code.Black(x, y), code.Black(x, y+1)}])
		}
		lines.WriteString(after + "\n")
	}
	return lines.String(), nil
}
