-- +goose Up
-- Some words for the report card, who wrote them, and whether a model is still writing them.
ALTER TABLE quizzes ADD COLUMN comment TEXT NOT NULL DEFAULT '';
ALTER TABLE quizzes ADD COLUMN comment_model TEXT NOT NULL DEFAULT '';
ALTER TABLE quizzes ADD COLUMN comment_awaited BOOLEAN NOT NULL DEFAULT FALSE;
