-- +goose Up
CREATE INDEX evidence_of_mistakes ON evidence (account_id, mistake, created_at, source_id) WHERE mistake <> '';
