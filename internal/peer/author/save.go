package author

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"meno/internal/peer/exercise"
)

var nameWord = regexp.MustCompile(`[\pL\pM\pN]+`)

// Save writes an exercise into a folder, named by a prefix and its title. If that name is taken, it numbers its own.
func Save(folder, prefix string, e *exercise.Exercise) (path string, err error) {
	name := prefix + cmp.Or(fmt.Sprintf("%.50s", strings.Join(nameWord.FindAllString(strings.ToLower(e.Title), -1), "-")), "exercise")
	for n, suffix := 2, ""; ; n, suffix = n+1, fmt.Sprint("-", n) {
		if !exercise.IsFile(name + suffix + ".md") { // a README would never be loaded
			continue
		}
		path = filepath.Join(folder, name+suffix+".md")
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644) //nolint:gosec // the server may run as another user
		if errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			return "", err
		}
		_, err = file.WriteString(e.Source)
		if err = errors.Join(err, file.Close()); err != nil {
			return "", errors.Join(err, os.Remove(path))
		}
		return path, nil
	}
}
