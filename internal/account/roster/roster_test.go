package roster

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func describe(data string) string {
	r, err := Read([]byte(data))
	if err != nil {
		return err.Error()
	}
	var rows []string
	for _, e := range r.Entries {
		rows = append(rows, cmp.Or(e.Fault, strings.TrimSpace(fmt.Sprintf("%d %s %d %d %s", e.Row, e.Name, e.Age, e.Grade, e.Note))))
	}
	return strings.Join(rows, " | ")
}

func TestEveryWayOfSavingOneList(t *testing.T) {
	const list = "Class 5B¦¦\n\nFIRST NAME¦last_name¦Age\nZoë¦O’Brien¦9\n¦¦\nJosé¦\"Núñez, Jr.\"¦10\n"
	for name, e := range map[string]encoding.Encoding{
		"UTF-8": unicode.UTF8, "UTF-8 with a mark": unicode.UTF8BOM, "Windows-1252": charmap.Windows1252,
		"UTF-16":    unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16 BE": unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "bare UTF-16": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	} {
		for _, separator := range []string{",", ";", "\t"} {
			for _, ending := range []string{"\n", "\r\n", "\r"} {
				data, _ := e.NewEncoder().String(strings.NewReplacer("¦", separator, "\n", ending).Replace(list))
				if got := describe(data); got != "4 Zoë O’Brien 9 0 | 6 José Núñez, Jr. 10 0" {
					t.Errorf("%s, %q, %q: %s", name, separator, ending, got)
				}
			}
		}
	}
}

func TestRows(t *testing.T) {
	for data, want := range map[string]string{
		"Ada\nLovelace, Ada\n":                             "1 Ada 0 0 | 2 Lovelace, Ada 0 0",
		"Students\nName\nLovelace, Ada":                    "3 Lovelace, Ada 0 0",
		"sep=;\nName;Vorname;Klasse\nNoether;Emmy;7b":      "3 Emmy Noether 0 7",
		"Student name,First name\nAda Lovelace,Ada":        "2 Ada Lovelace 0 0",
		"Name,Notes,Year\nAda,\"one\ntwo\",Year 5\nBo,,K":  "2 Ada 0 5 | 3 Bo 5 0",
		"Name,Age\nAda \"Ace\" King,9.0\nName,Age\nBo":     `2 Ada "Ace" King 9 0 | 4 Bo 0 0`,
		"Name,Id\nAda,1\nAda,2\nada,2":                     "2 Ada 0 0 | 3 Ada 0 0 | Row 4 is the same as row 3. If they are two people, make their names differ.",
		"Name,Age\n,9\nAda,nine\nTotal,2":                  "Row 2 has no name. | 3 Ada 0 0 Row 3: “nine” is not an age, so it is left out. | Row 4 looks like a total, and not a name.",
		"Name,Age\nLovelace, Ada,9":                        "Row 2 has more cells than the header.",
		"Name,Age\nAda,9\n\"Bo,9\nCy,9":                    "Row 3 has a quotation mark that is not closed",
		"Ada,9\nBo,10":                                     "Row 1 has several columns",
		"Pupil 1\nPupil 2":                                 "1 Pupil 1 0 0 | 2 Pupil 2 0 0",
		"Jo,Smith\nAl,Jones":                               "Row 1 has several columns",
		"Year 7 class list\n\nJo Smith":                    "Row 1 looks like a title, and not a name. | 3 Jo Smith 0 0",
		"Name,Age\n":                                       "There are no names",
		"PK\x03\x04\x14\x00":                               "That file isn't CSV or TSV.",
		"Name\nAda\n" + strings.Repeat("\n", 2000) + "Zoë": "2 Ada 0 0 | 2003 Zoë 0 0",
	} {
		if got := describe(data); got != want && (strings.Contains(got, " | ") || !strings.HasPrefix(got, want)) {
			t.Errorf("%.60q\n got: %s\nwant: %s", data, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte("Title\nName;Age\n\"A\nB\";9\nC \"D\";x\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, _ := Read(data)
		for _, e := range r.Entries {
			if e.Row < 1 || e.Fault == "" && (e.Name == "" || !utf8.ValidString(e.Name) || strings.ContainsAny(e.Name, "\x00\n")) {
				t.Errorf("accepted %+v", e)
			}
		}
	})
}
