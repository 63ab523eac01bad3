-- +goose Up
-- JSON: the card's FSRS schedule. due_day repeats its date, in days since 1970, and is NULL until the first review.
ALTER TABLE flashcards ADD COLUMN schedule TEXT NOT NULL DEFAULT '{}';
ALTER TABLE flashcards ADD COLUMN due_day BIGINT;
ALTER TABLE flashcards ADD COLUMN reviewed_at BIGINT;

CREATE INDEX flashcards_due ON flashcards (account_id, due_day) WHERE due_day IS NOT NULL;
