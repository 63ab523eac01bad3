package pdf_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"meno/internal/platform/pdf"
	"meno/internal/platform/pdf/pdftest"
	"meno/internal/platform/unusable"
)

var shared *pdf.Reader

func reader(t *testing.T) *pdf.Reader {
	t.Helper()
	if cache := pdftest.Cache(t); shared == nil {
		shared = pdf.NewReader(cache)
	}
	return shared
}

func open(t *testing.T, pages ...pdftest.Page) *pdf.Document {
	t.Helper()
	d, err := reader(t).Open(t.Context(), pdftest.File(pages...))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(d.Close)
	return d
}

func wantRefusal(t *testing.T, err error, words string) {
	t.Helper()
	if !strings.Contains(unusable.Why(err), words) {
		t.Errorf("got %v, want a refusal that says %q", err, words)
	}
}

func TestNothingStartsBeforeTheFirstPDF(t *testing.T) {
	cache := filepath.Join(t.TempDir(), "cache")
	_, err := pdf.NewReader(cache).Open(t.Context(), []byte("a letter"))
	wantRefusal(t, err, "not a PDF")
	if _, err := os.Stat(cache); err == nil {
		t.Error("PDFium was compiled")
	}
}

func TestText(t *testing.T) {
	d := open(t, pdftest.Typed("Homework"), pdftest.Typed("1. Solve 2(x + 5) = 14", "2. Work out 3/4 + 1/8"), pdftest.Typed())
	for i, want := range []string{"Homework", "1. Solve 2(x + 5) = 14\n2. Work out 3/4 + 1/8", ""} {
		if got, err := d.Text(i + 1); got != want || err != nil {
			t.Errorf("page %d reads %q, %v; want %q", i+1, got, err, want)
		}
	}
	_, err := d.Text(0)
	wantRefusal(t, err, "no page 0")
	_, err = d.Render(4, 100)
	wantRefusal(t, err, "no page 4. Its last page is 3")
}

func TestPagesOfAnySizeAreDrawnOnWhiteAtTheSizeAskedFor(t *testing.T) {
	d := open(t,
		pdftest.Page{Width: 20, Height: 10, Content: "1 0 0 rg 0 0 10 10 re f"},
		pdftest.Page{Width: 2e6, Height: 1e6, Content: "1 0 0 rg 0 0 1000000 1000000 re f"})
	for page := 1; page <= d.Pages; page++ {
		img, err := d.Render(page, 200)
		if err != nil {
			t.Fatal(err)
		}
		left, right := img.At(50, 50), img.At(150, 50)
		if img.Bounds().Size() != image.Pt(200, 100) || left != (color.RGBA{255, 0, 0, 255}) || right != (color.RGBA{255, 255, 255, 255}) {
			t.Errorf("page %d is %v, with %v on the left and %v on the right", page, img.Bounds(), left, right)
		}
	}
}

func TestFilesThatCannotBeOpened(t *testing.T) {
	sound := pdftest.File(pdftest.Typed("2 + 2"))
	hash := "<" + strings.Repeat("ab", 32) + ">"
	lock := "/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O " + hash + " /U " + hash + " >> /ID [<01> <01>] /Root"
	for _, c := range []struct {
		file []byte
		want string
	}{
		{bytes.Replace(sound, []byte("/Root"), []byte(lock), 1), "locked with a password"},
		{sound[:60], "damaged or cut short"},
		{pdftest.File(), "damaged or cut short"},
	} {
		_, err := reader(t).Open(t.Context(), c.file)
		wantRefusal(t, err, c.want)
	}
}

func TestASlowPageIsInterruptedAndItsPlaceIsFreed(t *testing.T) {
	slow := pdftest.File(pdftest.Page{Width: 100, Height: 100, Content: strings.Repeat("0 0 m 100 9 l 9 100 l f ", 20_000)})
	for range 3 { // more than may be open at once
		ctx, cancel := context.WithCancel(t.Context())
		d, err := reader(t).Open(ctx, slow)
		if err != nil {
			t.Fatal(err)
		}
		began := time.Now()
		time.AfterFunc(30*time.Millisecond, cancel)
		if _, err := d.Render(1, 2000); !errors.Is(err, context.Canceled) || time.Since(began) > 5*time.Second {
			t.Errorf("after %v: %v", time.Since(began), err)
		}
		d.Close()
	}
}

func TestRaisedTypeIsReadAsAPower(t *testing.T) {
	raised := func(text string) string { return " /F 12 Tf 7 Ts (" + text + ") Tj /F 18 Tf 0 Ts " }
	d := open(t, pdftest.Page{Width: 595, Height: 842, Content: "BT /F 18 Tf 30 TL 60 760 Td (Solve x) Tj" + raised("2") +
		"( - 9 = 0) Tj T* (Simplify 2) Tj" + raised("n+1") + "T* (12 + 3) Tj ET"})
	if got, err := d.Maths(1, 100); got != "Solve x^2 - 9 = 0\nSimplify 2^(n+1)\n12 + 3" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	if got, _ := d.Maths(1, 5); got != "Solve" {
		t.Errorf("the first five characters are %q", got)
	}
}
