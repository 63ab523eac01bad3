package library

import (
	"net/http"

	"meno/internal/platform/op"
)

// Register declares this package's operations. Uploads and searches have the rate of turns, each apart.
func (l *Library) Register(api *op.API, perMinute int) {
	op.Register(api, op.Spec{
		Name: "upload_document", Route: "POST /api/v1/documents", Summary: "Add a document",
		Description: "Stores a book or some notes, and reads it in the background: follow it with get_document until its status is ready. " +
			"Send the file as {name, text} or {name, base64}. Its id is the doc_id of other tools. The same file twice is stored once.",
		Who: op.SignedIn, Limit: op.PerLearner(perMinute, "uploads"), Status: http.StatusCreated, MaxFileBytes: l.o.Limits.FileMB << 20,
	}, l.upload)
	op.Register(api, op.Spec{
		Name: "list_documents", Route: "GET /api/v1/documents", Summary: "List documents",
		Description: "Lists the caller's own documents, those shared with their classes and those that come with Meno, newest first.", Who: op.SignedIn,
	}, l.list)
	op.Register(api, op.Spec{
		Name: "get_document", Route: "GET /api/v1/documents/{id}", Summary: "Get a document",
		Description: "Returns how far a document has been read, its whole outline, and any pages that could not be read.", Who: op.SignedIn,
	}, l.get)
	op.Register(api, op.Spec{
		Name: "update_document", Route: "PATCH /api/v1/documents/{id}", Summary: "Rename or share a document",
		Description: "Changes the title of one of the caller's documents, the classes that can read it, or the pages that are hidden from them.", Who: op.SignedIn,
	}, l.update)
	op.Register(api, op.Spec{
		Name: "edit_outline", Route: "PUT /api/v1/documents/{id}/outline", Summary: "Edit an outline",
		Description: "Replaces all or part of the outline of one of the caller's documents. Where each section ends is worked out.", Who: op.SignedIn,
	}, l.editOutline)
	op.Register(api, op.Spec{
		Name: "read_scanned_pages", Route: "POST /api/v1/documents/{id}/scans", Summary: "Have scanned pages read",
		Description: "Sends each of a document's unread pages to the vision model, in the background, at one call each. Tell the learner how many first.",
		Who:         op.SignedIn,
	}, l.readScans)
	op.Register(api, op.Spec{
		Name: "delete_document", Route: "DELETE /api/v1/documents/{id}", Summary: "Delete a document",
		Description: "Deletes one of the caller's documents for good, with every chat, lesson, summary, card and quiz that anybody made from it.", Who: op.SignedIn,
	}, l.delete)
	op.Register(api, op.Spec{
		Name: "get_page", Route: "GET /api/v1/documents/{id}/pages/{page}", Summary: "Read a page",
		Description: "Returns the text of one page of a document.", Who: op.SignedIn,
	}, l.getPage)
	op.Register(api, op.Spec{
		Name: "get_page_image", Route: "GET /api/v1/documents/{id}/pages/{page}/image", Summary: "See a page",
		Description: "Returns one page of a PDF, or a photo, as a JPEG.", Who: op.SignedIn,
	}, l.getImage)
	op.Register(api, op.Spec{
		Name: SearchTool, Route: "GET /api/v1/search", Summary: "Search documents",
		Description: "Finds the passages that best answer a question, with their pages, in one document or in all that the caller can read.",
		Who:         op.SignedIn, Limit: op.PerLearner(2*perMinute, "searches"),
	}, l.search)
	l.registerTeaching(api, perMinute)
}

// SearchTool is the name of the operation that searches.
const SearchTool = "search_document"
