-- +goose Up
-- Where it is asked: empty for the check in Solve.
ALTER TABLE quizzes ADD COLUMN place TEXT NOT NULL DEFAULT '';
ALTER TABLE quizzes ADD COLUMN title TEXT NOT NULL DEFAULT '';
ALTER TABLE quizzes ADD COLUMN document_id TEXT REFERENCES documents (id) ON DELETE CASCADE;

CREATE INDEX quizzes_by_document ON quizzes (document_id) WHERE document_id IS NOT NULL;
CREATE INDEX quizzes_by_place ON quizzes (account_id, place, created_at, id) WHERE place <> '';

ALTER TABLE quiz_questions ADD COLUMN difficulty TEXT NOT NULL DEFAULT '';
ALTER TABLE quiz_questions ADD COLUMN topic TEXT NOT NULL DEFAULT '';
ALTER TABLE quiz_questions ADD COLUMN page BIGINT NOT NULL DEFAULT 0;
-- Who marked the answer, if code did not, and what they said.
ALTER TABLE quiz_questions ADD COLUMN judge TEXT NOT NULL DEFAULT '';
ALTER TABLE quiz_questions ADD COLUMN remark TEXT NOT NULL DEFAULT '';
-- The learner has asked for a teacher to mark it.
ALTER TABLE quiz_questions ADD COLUMN appealed BOOLEAN NOT NULL DEFAULT FALSE;

CREATE INDEX quiz_questions_appealed ON quiz_questions (quiz_id) WHERE appealed;
