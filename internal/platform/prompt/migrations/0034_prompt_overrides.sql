-- +goose Up
-- The owner's wording of a prompt or a fragment, in place of its file's.
CREATE TABLE prompt_overrides (
    name TEXT PRIMARY KEY,
    text TEXT NOT NULL
);
