package python

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
)

// libraries are what the pack offers to programs.
var libraries = []string{"numpy", "pandas", "matplotlib", "seaborn", "plotly"}

// wheel is one file of the pack, as Pyodide's lock file describes it.
type wheel struct {
	File    string   `json:"file_name"`
	SHA256  string   `json:"sha256"`
	Depends []string `json:"depends"`
	// requirement is set if it comes through pip, and not from Pyodide's distribution.
	requirement string
	// libraries are those that need it.
	libraries []string
}

// pureWheels are the ones that come through pip. Keep requirements-test.txt in step.
var pureWheels = map[string]wheel{
	"narwhals": {
		requirement: "narwhals==2.18.1", File: "narwhals-2.18.1-py3-none-any.whl",
		SHA256: "a0a8bb80205323851338888ba3a12b4f65d352362c8a94be591244faf36504ad",
	},
	"plotly": {
		requirement: "plotly==7.3.0", File: "plotly-7.3.0-py3-none-any.whl", Depends: []string{"narwhals", "packaging"},
		SHA256: "b8f1723ead232c788fd26f1d49d2635d99f0040fc3b4a2544c4d90c490af6e95",
	},
	"seaborn": {
		requirement: "seaborn==0.13.2", File: "seaborn-0.13.2-py3-none-any.whl", Depends: []string{"matplotlib", "numpy", "pandas"},
		SHA256: "636f8336facf092165e27924f223d3c62ca560b1f2bb5dff7ab7fad265361987",
	},
}

// contents is what the pack should hold.
type contents struct {
	pyodideVersion string
	wheels         []wheel
}

func readContents(pyodide fs.FS, pure map[string]wheel) (contents, error) {
	locks, _ := fs.Glob(pyodide, "pyodide/*/pyodide-lock.json.gz")
	if len(locks) != 1 {
		return contents{}, fmt.Errorf("found %d of Pyodide's lock files", len(locks))
	}
	known, err := readLock(pyodide, locks[0])
	if err != nil {
		return contents{}, fmt.Errorf("read Pyodide's lock file: %w", err)
	}
	maps.Copy(known, pure)
	needed := map[string]wheel{}
	for _, library := range libraries {
		for queue := []string{library}; len(queue) > 0; queue = queue[1:] {
			name := queue[0]
			w, ok := known[name]
			if !ok {
				return contents{}, fmt.Errorf("%s is not in Pyodide's lock file", name)
			}
			if users := needed[name].libraries; !slices.Contains(users, library) {
				w.libraries = slices.Concat(users, []string{library})
				needed[name], queue = w, append(queue, w.Depends...)
			}
		}
	}
	c := contents{pyodideVersion: path.Base(path.Dir(locks[0]))}
	for _, name := range slices.Sorted(maps.Keys(needed)) {
		c.wheels = append(c.wheels, needed[name])
	}
	return c, nil
}

func readLock(pyodide fs.FS, name string) (map[string]wheel, error) {
	file, err := pyodide.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	plain, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	lock := struct{ Packages map[string]wheel }{map[string]wheel{}}
	err = json.NewDecoder(plain).Decode(&lock)
	return lock.Packages, err
}
