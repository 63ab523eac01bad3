-- +goose Up
-- The check on a solved problem: a quiz on its method, then a transfer problem.
CREATE TABLE checks (
    id                TEXT PRIMARY KEY,
    problem_id        TEXT NOT NULL UNIQUE REFERENCES problems (id) ON DELETE CASCADE,
    -- Empty while a model writes the questions, and if it could not.
    quiz_id           TEXT NOT NULL,
    -- Why a model did not write its part, for the learner.
    note              TEXT NOT NULL,
    -- Empty for none, or writing, open, right, wrong or skipped.
    transfer_status   TEXT NOT NULL,
    transfer_text     TEXT NOT NULL,
    -- JSON, which is null for a problem that the engine works. Nothing from it goes into a learner's response.
    transfer_key      TEXT NOT NULL,
    -- The model that wrote the problem, or empty for the engine.
    transfer_model    TEXT NOT NULL,
    transfer_given    TEXT NOT NULL DEFAULT '',
    -- The problem that it was opened as in Solve.
    transfer_opened   TEXT NOT NULL DEFAULT '',
    -- These are NULL until the quiz is finished.
    quiz_right        BIGINT,
    quiz_total        BIGINT,
    passed            BOOLEAN,
    confidence        DOUBLE PRECISION,
    finished_at       BIGINT,
    created_at        BIGINT NOT NULL
);
