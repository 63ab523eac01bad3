-- +goose Up
-- Where a problem stands in the graph of skills. All are empty for one that the tutor cannot lead.
ALTER TABLE problems ADD COLUMN category TEXT NOT NULL DEFAULT '';
ALTER TABLE problems ADD COLUMN skill TEXT NOT NULL DEFAULT '';
ALTER TABLE problems ADD COLUMN difficulty TEXT NOT NULL DEFAULT '';
