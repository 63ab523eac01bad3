package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"meno/internal/library"
	"meno/internal/platform/db"
	"meno/internal/platform/db/dbtest"
	"meno/internal/platform/llm/llmtest"
	"meno/internal/platform/op/optest"
	"meno/internal/platform/outage"
	"meno/internal/platform/pdf/pdftest"
)

const (
	docs     = "/api/v1/documents/"
	skyNotes = `# The sky

## Small bodies

A **comet** is a lump of ice and dust that grows a tail near the Sun. The tail points away from the Sun because sunlight pushes it.
An **asteroid** is a rocky body that is too small to be a planet. A **meteor** is the streak of light made by a grain that burns up.

## Large bodies

A **galaxy** is a great crowd of stars held together by gravity. A **nebula** is a cloud of gas in which stars are born.

### Questions

1. Explain why the tail of a comet points away from the Sun.
2. Solve $7x = 6909$`
)

func postFile(t *testing.T, as optest.Client, path, name, content string) optest.Response {
	t.Helper()
	form, with := optest.Form(optest.Part{Name: "file", FileName: name, Content: content})
	return as.Do(t, "POST "+path, form, with)
}

// shelve uploads a file, and waits until it has been read or has failed.
func shelve(t *testing.T, as optest.Client, name, content string) library.Document {
	t.Helper()
	return settled(t, as, optest.Decode[library.Document](t, postFile(t, as, "/api/v1/documents", name, content)).ID)
}

func settled(t *testing.T, as optest.Client, id string) (d library.Document) {
	t.Helper()
	eventually(t, "the document", func() bool {
		d = ask[library.Document](t, as, "GET "+docs+id, nil)
		return d.Status != library.Processing && !d.Scanning
	})
	return d
}

func searchFor(t *testing.T, as optest.Client, query string) library.Results {
	t.Helper()
	return ask[library.Results](t, as, "GET /api/v1/search?q="+url.QueryEscape(query), nil)
}

func sketchOutline(sections []library.Section) string {
	var all []string
	for _, s := range sections {
		all = append(all, strings.TrimSuffix(fmt.Sprintf("%s %d-%d (%s)", s.Title, s.Page, s.LastPage, sketchOutline(s.Children)), " ()"))
	}
	return strings.Join(all, ", ")
}

// filler makes a page of its own.
var filler = strings.Repeat("Some words go here to fill the page. ", 40)

func TestADocumentIsStoredOnceSearchedAndDeletedWithAllThatCameOfIt(t *testing.T) {
	t.Parallel()
	eachMeno(t, func(t *testing.T, m instance) {
		learner := m.guest(t)
		d := shelve(t, learner, "my_sky.md", skyNotes)
		if got := sketchOutline(d.Outline); d.Title != "my sky" || got != "Small bodies 1-1, Large bodies 1-1 (Questions 1-1)" {
			t.Errorf("%q has the outline %s", d.Title, got)
		}
		if again := shelve(t, learner, "copy.txt", skyNotes); again.ID != d.ID {
			t.Error("the same file was stored twice")
		}
		expect(t, learner, "GET /api/v1/search?q=where+are+stars+born", nil, 200, `"text":"born","found":true`)
		if found := searchFor(t, m.guest(t), "nebula"); len(found.Passages) > 0 {
			t.Errorf("somebody else found %+v", found)
		}
		expect(t, learner, "PUT "+docs+d.ID+"/outline", fields{"sections": []fields{{"title": "All", "depth": 0, "page": 2}}}, 422, "from 1 to 1")
		expect(t, learner, "PUT "+docs+d.ID+"/outline", fields{"from": 0, "replace": 1, "sections": []fields{{"title": "Rocks", "depth": 0, "page": 1}}}, 200, "Rocks", "Large bodies")

		expect(t, learner, "POST /api/v1/chats", fields{"text": "What is a comet?"}, 201, "lump of ice")
		expect(t, learner, "POST "+docs+d.ID+"/summary", nil, 200)
		expect(t, learner, "POST "+docs+d.ID+"/flashcards", nil, 200)
		sitQuiz(t, learner, m.place, takeLesson(t, learner, fields{"document": d.ID}).QuizID, 1)
		expect(t, learner, "DELETE "+docs+d.ID, nil, 204)
		for _, from := range (texts{"chats", "chat_messages", "lessons", "digests", "flashcards", "quizzes", "evidence", "passages WHERE text LIKE '%comet%'"}) {
			if count(t, m.place, from) > 0 {
				t.Errorf("%s is not empty", from)
			}
		}
		if left := (school{instance: m}).blobs(); len(left) > 0 {
			t.Errorf("files are left: %v", left)
		}
	})
}

func TestAFileThatCannotBeUsedIsRefusedByName(t *testing.T) {
	t.Parallel()
	learner := startMeno(t, dbtest.Place{Folder: t.TempDir()}, "MENO_LIMIT_DOCUMENT_MB=1", "MENO_LIMIT_DOCUMENT_PAGES=3").guest(t)
	for cause, file := range map[string][2]string{
		"empty": {"a.txt", ""}, "no text": {"a.txt", " \n"}, "damaged": {"a.docx", "PK\x03\x04rubbish"}, "1 MB": {"a.txt", strings.Repeat("a ", 1<<20)},
		"cannot read that kind": {"a.bin", "\x00\x01\x02\x03\xff\x00\x00\x07"}, "a GIF": {"a.gif", "GIF89a\x01\x00\x01\x00"},
	} {
		if r := postFile(t, learner, "/api/v1/documents", file[0], file[1]); r.Status < 400 || r.Status >= 500 || !strings.Contains(r.Body, cause) {
			t.Errorf("got %d %s, want %q", r.Status, r.Body, cause)
		}
	}
	if d := shelve(t, learner, "long.txt", strings.Repeat(filler+"\n\n", 9)); d.Status != library.Failed || !strings.Contains(d.Error, "3 pages") {
		t.Errorf("got %+v", d)
	}
}

func TestAClassReadsASharedBookButNotItsHiddenPages(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		teacher, learner := s.teacher.Client, s.learner.Client
		d := shelve(t, teacher, "book.md", "# Tides\n\nA **tide** is the rise and fall of the sea. "+filler+"\n\n# Key\n\nThe **secret** is a walrus named Tusker.")
		at := docs + d.ID
		expect(t, learner, "GET "+at, nil, 404)
		expect(t, teacher, "PATCH "+at, fields{"classes": texts{s.class.ID}, "hidden": "2-9"}, 422, "from 1 to 2")
		expect(t, learner, "GET "+at, nil, 404)
		expect(t, teacher, "PATCH "+at, fields{"classes": texts{s.class.ID}, "hidden": "2"}, 200)

		expect(t, learner, "GET "+at+"/pages/1", nil, 200, "rise and fall")
		expect(t, learner, "GET "+at+"/pages/2", nil, 403, "hidden")
		expect(t, learner, "DELETE "+at, nil, 403)
		expect(t, teacher, "GET /api/v1/search?q=walrus", nil, 200, "Tusker")
		for route, with := range map[string]fields{
			"GET " + at: nil, "GET /api/v1/search?q=walrus": nil, "POST " + at + "/summary": nil, "POST " + at + "/flashcards": nil,
			"POST /api/v1/chats": {"text": "What is the secret?"},
		} {
			if r := learner.Do(t, route, body(with), nil); r.Status >= 300 || strings.Contains(r.Body, "Tusker") || strings.Contains(r.Body, "Key") {
				t.Errorf("%s gave %d %.300s", route, r.Status, r.Body)
			}
		}
		expect(t, teacher, "GET "+at+"/flashcards", nil, 200, `"cards":[]`)
		expect(t, s.neighbour.Client, "GET "+at+"/flashcards", nil, 200, `"cards":[]`)
		expect(t, teacher, "PATCH "+at, fields{"classes": texts{}}, 200)
		expect(t, learner, "GET "+at+"/flashcards", nil, 404)
	})
}

func TestAPhotoWaitsForAModelThatCanSee(t *testing.T) {
	t.Parallel()
	eachMeno(t, func(t *testing.T, m instance) {
		learner := m.guest(t)
		d := shelve(t, learner, "page.png", snapshot())
		if fmt.Sprint(d.Unread) != "[1]" {
			t.Errorf("got %+v", d)
		}
		expect(t, learner, "POST "+docs+d.ID+"/scans", nil, 409, "can see")
		m.stop()

		model := llmtest.Start(t, llmtest.Always(llmtest.Say(`{"text": "Otters hold hands."}`)))
		learner.URL = startMeno(t, m.place, "MENO_MODEL_URL="+model.URL, "MENO_MODEL=stand-in", "MENO_AUTO_GRAPH=off", withEyes).nobody.URL
		expect(t, learner, "POST "+docs+d.ID+"/scans", nil, 200)
		if d = settled(t, learner, d.ID); len(d.Unread) > 0 || model.Calls() != 1 || len(searchFor(t, learner, "otter").Passages) != 1 {
			t.Errorf("got %+v after %d calls", d, model.Calls())
		}
	})
}

// meanings embeds a text by whether it is about comets, in as many dimensions as the model's name has letters.
func meanings(r llmtest.Request) llmtest.Reply {
	var asked struct {
		Model string
		Input []string
	}
	_ = json.Unmarshal(r.Body, &asked)
	var data []fields
	for i, text := range asked.Input {
		vector := make([]float64, len(asked.Model))
		if vector[0] = 1; strings.Contains(text, "lump of ice") || strings.Contains(text, "snowball") {
			vector[0], vector[1] = 0, 1
		}
		data = append(data, fields{"index": i, "embedding": vector})
	}
	return llmtest.Reply{Raw: body(fields{"data": data}), Header: http.Header{"Content-Type": {"application/json"}}}
}

func TestSearchByMeaningFollowsAChangeOfModel(t *testing.T) {
	t.Parallel()
	dbtest.EachPlace(t, func(t *testing.T, place dbtest.Place) {
		model := llmtest.Start(t, meanings)
		var learner optest.Client
		for _, name := range (texts{"old", "newer"}) {
			m := startMeno(t, place, "MENO_EMBEDDING_URL="+model.URL, "MENO_EMBEDDING_MODEL="+name, "MENO_LIMITS=off")
			if learner.URL = m.nobody.URL; name == "old" {
				learner = m.guest(t)
				shelve(t, learner, "sky.md", skyNotes)
			}
			database := place.Open(t)
			eventually(t, "every vector", func() (done bool) {
				_ = database.Row(t.Context(), `SELECT (SELECT COUNT(*) FROM passages) = (SELECT COUNT(*) FROM passage_vectors WHERE model = $1)`, name).Scan(&done)
				return done
			})
			if found := searchFor(t, learner, "dirty snowball"); !found.ByMeaning || !strings.Contains(found.Passages[0].Text, "comet") {
				t.Errorf("%s found %+v", name, found)
			}
			if name == "newer" {
				model.SetScript(llmtest.Always(llmtest.Fail(500)))
				expect(t, learner, "GET /api/v1/search?q=comet", nil, 200, "lump of ice", `"by_meaning":false`)
			}
			m.stop()
		}
	})
}

// pdfPlace shares a compiled PDFium between tests.
func pdfPlace(t *testing.T) dbtest.Place {
	t.Helper()
	place, cache := dbtest.Place{Folder: t.TempDir()}, pdftest.Cache(t)
	if err := os.MkdirAll(cache, 0o700); err == nil {
		_ = os.Symlink(cache, filepath.Join(place.Folder, "cache")) // without it the test is only slower
	}
	return place
}

func TestAPDFGetsItsOutlineFromItsContentsPage(t *testing.T) {
	learner := startMeno(t, pdfPlace(t)).guest(t)
	pages := []pdftest.Page{pdftest.Typed("A book of weather"), pdftest.Typed("Contents", "1 Rain ..... 1", "1.1 Hail ..... 2", "2 Wind ..... 4")}
	for i, title := range (texts{"1 Rain", "1.1 Hail", "More on ice.", "2 Wind", "Gales blow."}) {
		page := pdftest.Typed(title, "Some words.", "And some more.")
		page.Content += fmt.Sprintf(" BT /F 10 Tf 290 30 Td (%d) Tj ET", i+1)
		pages = append(pages, page)
	}
	file := string(pdftest.File(pages...))
	d := shelve(t, learner, "weather.pdf", file)
	if got := sketchOutline(d.Outline); d.OutlineSource != "contents" || got != "1 Rain 3-5 (1.1 Hail 4-5), 2 Wind 6-7" {
		t.Errorf("the outline from %s is %s", d.OutlineSource, got)
	}
	expect(t, learner, "GET "+docs+d.ID+"/pages/5?printed=true", nil, 200, `"number":7`, "Gales")
	if image := expect(t, learner, "GET "+docs+d.ID+"/pages/7/image", nil, 200); !strings.HasPrefix(image.Body, "\xFF\xD8") {
		t.Error("the page is no JPEG")
	}
	if cut := shelve(t, learner, "cut.pdf", file[:200]); cut.Status != library.Failed || !strings.Contains(cut.Error, "damaged") {
		t.Errorf("got %+v", cut)
	}
}

func TestAPDFIsCarriedOnWithAfterARestart(t *testing.T) {
	const pages = 1500
	m := startMeno(t, pdfPlace(t))
	learner, book := m.guest(t), make([]pdftest.Page, pages)
	for i := range book {
		book[i] = pdftest.Typed(append(slices.Repeat(texts{"Some words go here to fill the page."}, 12), fmt.Sprintf("The word is leaf%d.", i+1))...)
	}
	d := optest.Decode[library.Document](t, postFile(t, learner, "/api/v1/documents", "long.pdf", string(pdftest.File(book...))))
	eventually(t, "a first page", func() bool { return ask[library.Document](t, learner, "GET "+docs+d.ID, nil).PagesDone > 0 })
	expect(t, learner, "GET /api/v1/search?q=leaf1", nil, 200, `"page":1,`)
	m.stop()
	learner.URL = startMeno(t, m.place).nobody.URL
	if d = settled(t, learner, d.ID); d.PagesDone != pages || count(t, m.place, "passages WHERE text LIKE '%is leaf%'") != pages {
		t.Errorf("got %+v", d.Spine)
	}
}

func TestSearchIsMeasured(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	writeFile(t, filepath.Join(folder, "passages.jsonl"), `{"id": "a", "doc": "Otters", "text": "Otters hold hands while they sleep."}`+"\n"+`{"id": "b", "doc": "Owls", "text": "Owls hunt at night."}`)
	writeFile(t, filepath.Join(folder, "questions.jsonl"), `{"question": "How do otters sleep?", "passages": ["a"]}`+"\n"+`{"question": "What do otters hold?", "passages": ["b"]}`)
	dbtest.EachPlace(t, func(t *testing.T, place dbtest.Place) {
		runMeno(t, "eval search --at-least 51 "+folder, "", environ(place)...).want(t, 1, "in the top three for 1 (50.0%)", "below 51%")
	})
}

func TestADeletionOutlastsADeadlock(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		id := mapped(t, s.learner.Client, "field.md", zorbNotes)
		deleted := make(chan optest.Response, 1)
		// As a job does, this locks a row that hangs from the document, and only then needs the document itself.
		err := s.db.Write(t.Context(), func(tx *db.Tx) error {
			_, lockErr := tx.Exec(t.Context(), `UPDATE graphs SET note = '' WHERE document_id = $1`, id)
			go func() { deleted <- s.learner.Do(t, "DELETE "+docs+id, "", nil) }()
			time.Sleep(400 * time.Millisecond) // PostgreSQL undoes whichever has waited longer
			_, err := tx.Exec(t.Context(), `UPDATE documents SET pages = pages WHERE id = $1`, id)
			return cmp.Or(lockErr, err)
		})
		if r := <-deleted; r.Status != 204 || err != nil && outage.Of(err) != outage.Clash {
			t.Errorf("the deletion gave %d %s, and the other write %v", r.Status, r.Body, err)
		}
	})
}
