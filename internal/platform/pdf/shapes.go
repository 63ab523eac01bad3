package pdf

import (
	"cmp"
	"slices"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

const mostShapes = 3000

// readShapes sorts what is not text into level rules, which may be part of the maths, and drawings. Boxes and tables are neither.
func (s *survey) readShapes() {
	for _, note := range s.notes {
		if note.text == "" {
			s.drawings = append(s.drawings, s.frame.rect(note.rect))
		}
	}
	count, err := s.instance.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: s.page})
	for i := 0; s.ok(err) && i < min(count.Count, mostShapes); i++ {
		got, err := s.instance.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: s.page, Index: i})
		if s.ok(err) {
			s.readShape(got.PageObject, s.frame, 0)
		}
	}
}

// readNotes is needed because a viewer may store strokes and text boxes with no appearance, which flattening drops.
func (s *survey) readNotes() {
	count, err := s.instance.FPDFPage_GetAnnotCount(&requests.FPDFPage_GetAnnotCount{Page: s.page})
	for i := 0; err == nil && i < min(count.Count, mostShapes); i++ {
		got, err := s.instance.FPDFPage_GetAnnot(&requests.FPDFPage_GetAnnot{Page: s.page, Index: i})
		if err != nil {
			continue
		}
		s.readNote(got.Annotation)
		_, _ = s.instance.FPDFPage_CloseAnnot(&requests.FPDFPage_CloseAnnot{Annotation: got.Annotation})
	}
}

func (s *survey) readNote(annotation references.FPDF_ANNOTATION) {
	kind, kindErr := s.instance.FPDFAnnot_GetSubtype(&requests.FPDFAnnot_GetSubtype{Annotation: annotation})
	at, err := s.instance.FPDFAnnot_GetRect(&requests.FPDFAnnot_GetRect{Annotation: annotation})
	if kindErr != nil || err != nil {
		return
	}
	note := sort{rect: rect{float64(at.Rect.Left), float64(at.Rect.Top), float64(at.Rect.Right), float64(at.Rect.Bottom)}}
	switch kind.Subtype {
	case enums.FPDF_ANNOT_SUBTYPE_INK, enums.FPDF_ANNOT_SUBTYPE_STRIKEOUT:
		s.notes = append(s.notes, note)
	case enums.FPDF_ANNOT_SUBTYPE_FREETEXT:
		drawn, err := s.instance.FPDFAnnot_HasKey(&requests.FPDFAnnot_HasKey{Annotation: annotation, Key: "AP"})
		text, textErr := s.instance.FPDFAnnot_GetStringValue(&requests.FPDFAnnot_GetStringValue{Annotation: annotation, Key: "Contents"})
		if err == nil && textErr == nil && !drawn.HasKey && text.Value != "" {
			note.text = text.Value
			s.notes = append(s.notes, note)
		}
	}
}

func (s *survey) readShape(object references.FPDF_PAGEOBJECT, frame transform, depth int) {
	const boxCorners = 5 // the first comes twice
	kind, err := s.instance.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object})
	if err != nil || kind.Type == enums.FPDF_PAGEOBJ_TEXT || len(s.rules)+len(s.drawings) >= mostShapes {
		return
	}
	if kind.Type == enums.FPDF_PAGEOBJ_FORM {
		s.readForm(object, frame, depth)
		return
	}
	bounds, err := s.instance.FPDFPageObj_GetBounds(&requests.FPDFPageObj_GetBounds{PageObject: object})
	if err != nil {
		return
	}
	r := frame.rect(rect{float64(bounds.Left), float64(bounds.Top), float64(bounds.Right), float64(bounds.Bottom)})
	switch {
	case r.height() < s.em/4 && r.width() > r.height():
		s.rules = append(s.rules, r)
	case kind.Type == enums.FPDF_PAGEOBJ_IMAGE:
		s.drawings, s.scanned = append(s.drawings, r), s.scanned || r.width()*r.height() > s.width*s.height/2
	case kind.Type == enums.FPDF_PAGEOBJ_PATH && r.width() > s.em/4 && r.width() < 0.7*s.width:
		if points, err := s.instance.FPDFPath_CountSegments(&requests.FPDFPath_CountSegments{PageObject: object}); err == nil && points.Count != boxCorners {
			s.drawings = append(s.drawings, r)
		}
	}
}

func (s *survey) readForm(form references.FPDF_PAGEOBJECT, frame transform, depth int) {
	const deepest = 3
	placed, err := s.instance.FPDFPageObj_GetMatrix(&requests.FPDFPageObj_GetMatrix{PageObject: form})
	count, countErr := s.instance.FPDFFormObj_CountObjects(&requests.FPDFFormObj_CountObjects{PageObject: form})
	if err != nil || countErr != nil || depth == deepest {
		return
	}
	m := placed.Matrix
	frame = transform{float64(m.A), float64(m.B), float64(m.C), float64(m.D), float64(m.E), float64(m.F)}.then(frame)
	for i := range uint64(max(0, min(count.Count, mostShapes))) {
		if got, err := s.instance.FPDFFormObj_GetObject(&requests.FPDFFormObj_GetObject{PageObject: form, Index: i}); err == nil {
			s.readShape(got.PageObject, frame, depth+1)
		}
	}
}

// figures joins the drawings that are level with each other, and drops those no bigger than a bullet.
func (s *survey) figures() (joined []rect) {
	slices.SortFunc(s.drawings, func(a, b rect) int { return cmp.Compare(a.top, b.top) })
	for _, r := range s.drawings {
		if last := len(joined) - 1; last >= 0 && r.top < joined[last].bottom {
			joined[last] = joined[last].join(r)
		} else {
			joined = append(joined, r)
		}
	}
	return slices.DeleteFunc(joined, func(r rect) bool { return max(r.width(), r.height()) < 0.7*s.em })
}
