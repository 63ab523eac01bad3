package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// release is set by `make dist`.
var release string

type versionCommand struct{}

func (versionCommand) Run(c console) error {
	var built string // Go works it out from the commit
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		built = info.Main.Version
	}
	_, err := fmt.Fprintf(c.out, "meno %s (%s, %s/%s)\n", cmp.Or(release, built, "development"), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}
