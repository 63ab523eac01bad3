package pdf

import (
	"strings"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

// Bookmark is an entry of a PDF's own outline. Depth counts from 0, and Page is 0 if it leads nowhere.
type Bookmark struct {
	Title       string
	Depth, Page int
}

// A damaged outline can be a loop, and PDFium gives no way to know an entry again.
const (
	mostBookmarks   = 20_000
	deepestBookmark = 16
)

// Bookmarks lists the outline in reading order. A damaged one is none.
func (d *Document) Bookmarks() []Bookmark {
	var all []Bookmark
	if !d.walk(nil, 0, &all) {
		return nil
	}
	return all
}

func (d *Document) walk(parent *references.FPDF_BOOKMARK, depth int, all *[]Bookmark) (sound bool) {
	first, err := d.instance.FPDFBookmark_GetFirstChild(&requests.FPDFBookmark_GetFirstChild{Document: d.handle, Bookmark: parent})
	if err != nil || depth > deepestBookmark {
		return false
	}
	for mark := first.Bookmark; mark != nil; {
		title, err := d.instance.FPDFBookmark_GetTitle(&requests.FPDFBookmark_GetTitle{Bookmark: *mark})
		if err != nil || len(*all) == mostBookmarks {
			return false
		}
		*all = append(*all, Bookmark{oneLine(title.Title), depth, d.target(*mark)})
		next, err := d.instance.FPDFBookmark_GetNextSibling(&requests.FPDFBookmark_GetNextSibling{Document: d.handle, Bookmark: *mark})
		if err != nil || !d.walk(mark, depth+1, all) {
			return false
		}
		mark = next.Bookmark
	}
	return true
}

// target also follows a bookmark's action, as PDFium does that itself.
func (d *Document) target(mark references.FPDF_BOOKMARK) int {
	found, err := d.instance.FPDFBookmark_GetDest(&requests.FPDFBookmark_GetDest{Document: d.handle, Bookmark: mark})
	if err != nil || found.Dest == nil {
		return 0
	}
	page, err := d.instance.FPDFDest_GetDestPageIndex(&requests.FPDFDest_GetDestPageIndex{Document: d.handle, Dest: *found.Dest})
	if err != nil || page.Index >= d.Pages {
		return 0
	}
	return page.Index + 1
}

// Label is the number that the file says is printed on a page, or empty.
func (d *Document) Label(number int) string {
	label, err := d.instance.FPDF_GetPageLabel(&requests.FPDF_GetPageLabel{Document: d.handle, Page: number - 1})
	if err != nil {
		return ""
	}
	return oneLine(label.Label)
}

// IsPicture reports whether a page with little or no text has something else to read. With no text, anything
// drawn counts. Beside some text, only an image over half the page does.
func (d *Document) IsPicture(number int, hasText bool) bool {
	const mostObjects = 20
	page, err := d.page(number)
	if err != nil {
		return false
	}
	objects, err := d.instance.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: page})
	if err != nil || !hasText {
		return err == nil && objects.Count > 0
	}
	size, err := d.instance.GetPageSize(&requests.GetPageSize{Page: page})
	for i := 0; err == nil && i < min(objects.Count, mostObjects); i++ {
		if d.imageArea(page, i) > size.Width*size.Height/2 {
			return true
		}
	}
	return false
}

func (d *Document) imageArea(page requests.Page, index int) float64 {
	object, err := d.instance.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: page, Index: index})
	if err != nil {
		return 0
	}
	kind, kindErr := d.instance.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object.PageObject})
	box, err := d.instance.FPDFPageObj_GetBounds(&requests.FPDFPageObj_GetBounds{PageObject: object.PageObject})
	if kindErr != nil || err != nil || kind.Type != enums.FPDF_PAGEOBJ_IMAGE {
		return 0
	}
	return float64((box.Right - box.Left) * (box.Top - box.Bottom))
}

func oneLine(text string) string {
	return strings.Join(strings.Fields(strings.Map(printable, strings.ToValidUTF8(text, ""))), " ")
}
