package db

import (
	"fmt"
	"os"
)

// PrepareFolder creates the data folder, open to this user alone. A folder that already holds
// something keeps its permissions, because it may be shared; Meno's own files in it are private.
func PrepareFolder(folder string) error {
	const private = 0o700
	if err := os.MkdirAll(folder, private); err != nil {
		return fmt.Errorf("create the data folder: %w", err)
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return fmt.Errorf("read the data folder: %w", err)
	}
	if len(entries) == 0 {
		// A mounted volume may be writable and still belong to somebody else.
		_ = os.Chmod(folder, private)
	}
	return nil
}
