// Notices writes THIRD-PARTY-NOTICES.md from the modules that are linked into meno.
// Run it from the repository's root, with "make notices".
package main

import (
	"context"
	"fmt"
	"os"
)

const fileName = "THIRD-PARTY-NOTICES.md"

func main() {
	page, err := generate(context.Background(), ".")
	if err == nil {
		err = os.WriteFile(fileName, []byte(page), 0o644) //nolint:gosec // the notices are for everyone to read
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "notices:", err)
		os.Exit(1)
	}
}
