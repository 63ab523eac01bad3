-- +goose Up
CREATE TABLE evidence (
    id         TEXT PRIMARY KEY,
    account_id TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    source_id  TEXT NOT NULL,
    skill      TEXT NOT NULL,
    outcome    TEXT NOT NULL,
    hint_level BIGINT NOT NULL,
    mistake    TEXT NOT NULL,
    created_at BIGINT NOT NULL
);

CREATE INDEX evidence_by_skill ON evidence (account_id, skill, created_at);
