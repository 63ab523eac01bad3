-- +goose Up
-- Evidence about a part of a document goes when the document does.
ALTER TABLE evidence ADD COLUMN document_id TEXT REFERENCES documents (id) ON DELETE CASCADE;

CREATE INDEX evidence_by_document ON evidence (document_id) WHERE document_id IS NOT NULL;
