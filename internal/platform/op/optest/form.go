package optest

import (
	"mime/multipart"
	"strings"
)

// Part is a field of a form. It is a file if it has a FileName.
type Part struct{ Name, FileName, Content string }

// Form returns the body and header that send parts as multipart/form-data, with a new boundary.
func Form(parts ...Part) (body string, header Header) {
	var text strings.Builder // which cannot fail
	form := multipart.NewWriter(&text)
	for _, part := range parts {
		if part.FileName == "" {
			_ = form.WriteField(part.Name, part.Content)
			continue
		}
		file, _ := form.CreateFormFile(part.Name, part.FileName)
		_, _ = file.Write([]byte(part.Content))
	}
	_ = form.Close()
	return text.String(), Header{"Content-Type": form.FormDataContentType()}
}
