package main

import (
	"context"
	"fmt"
	"strings"
)

const opening = `# Third-party notices

<!-- Written by "make notices". -->

Meno is under the [MIT licence](LICENSE). Its binary also holds other people's work, so distribute
these two files with it:

- This one, for the Go code.
- [web/dist/third-party-licences.txt](web/dist/third-party-licences.txt), for the web app's code and
  fonts. The web build writes it, and Meno serves it at ` + "`/third-party-licences.txt`" + `.

## Programs carried as WebAssembly

HEIC photos are decoded by [libheif](https://github.com/strukturag/libheif) 1.18.2 and
[libde265](https://github.com/strukturag/libde265) 1.0.15, which are under the GNU Lesser General Public
License, version 3. Their terms are below, with the module github.com/gen2brain/heic. That module's
lib/Makefile fetches their source, changes it and builds it. To use another version of them, build it there,
point to your copy of the module with a replace line in go.mod, and build Meno again.

PDF pages are read by [PDFium](https://pdfium.googlesource.com/pdfium/) (BSD-3-Clause and Apache-2.0), inside the
module github.com/klippa-app/go-pdfium. It holds further libraries, whose terms are in its own source, under third_party.
It is based in part on the work of the FreeType Team and of the Independent JPEG Group.

Python in the browser is [Pyodide](https://github.com/pyodide/pyodide), whose version names the folder in web/pyodide.
Its files are those of the npm package pyodide, gzipped and otherwise unchanged. It is under the Mozilla Public License 2.0,
whose text is among those below and at <https://mozilla.org/MPL/2.0/>, and its source is at the address that names it.
It holds [CPython](https://docs.python.org/3/license.html) and its standard library (PSF-2.0, Copyright © 2001 Python Software
Foundation; All Rights Reserved) and [Emscripten](https://github.com/emscripten-core/emscripten)'s runtime (MIT), with further
libraries whose terms are in their sources. The optional data libraries are not in the binary, and each wheel holds its own terms.

## Go modules

These are linked on Linux, macOS or Windows. So are Go's runtime and standard library (BSD-3-Clause),
whose LICENSE and PATENTS are word for word those of golang.org/x/sys.
Modules under MPL-2.0 are linked unchanged, and their source is at the addresses that name them.

| Module | Version | Licences | Texts |
|---|---|---|---|
`

// text is one wording, and every file that has it.
type text struct {
	body  string
	files []string
}

func generate(ctx context.Context, root string) (string, error) {
	modules, err := linked(ctx, root)
	if err != nil {
		return "", err
	}
	var page strings.Builder
	page.WriteString(opening)
	var texts []text
	numbers := map[string]int{}
	for _, m := range modules {
		notices, err := m.notices()
		if err != nil {
			return "", err
		}
		ids := licencesIn(notices)
		if len(ids) == 0 {
			return "", fmt.Errorf("%s has no licence that is known here: read its terms, and add them to licence.go if Meno may ship it", m.path)
		}
		var links []string
		for _, n := range notices {
			number := numbers[n.words()]
			if number == 0 {
				texts = append(texts, text{body: n.text})
				number = len(texts)
				numbers[n.words()] = number
			}
			texts[number-1].files = append(texts[number-1].files, n.name)
			links = append(links, fmt.Sprintf("[%d](#text-%[1]d)", number))
		}
		fmt.Fprintf(&page, "| %s | %s | %s | %s |\n", m.path, m.version, strings.Join(ids, ", "), strings.Join(links, ", "))
	}
	page.WriteString("\n## Licence texts\n")
	for i, t := range texts {
		// A long fence, because some texts are Markdown with fences of their own.
		fmt.Fprintf(&page, "\n### Text %d\n\n- `%s`\n\n`````text\n%s\n`````\n", i+1, strings.Join(t.files, "`\n- `"), t.body)
	}
	return page.String(), nil
}
