-- +goose Up
CREATE TABLE quizzes (
    id         TEXT PRIMARY KEY,
    account_id TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    -- What the quiz is about, such as a problem. The feature that owns that record deletes its quizzes.
    source_id  TEXT NOT NULL,
    created_at BIGINT NOT NULL
);

CREATE INDEX quizzes_by_source ON quizzes (account_id, source_id);

CREATE TABLE quiz_questions (
    id          TEXT PRIMARY KEY,
    quiz_id     TEXT NOT NULL REFERENCES quizzes (id) ON DELETE CASCADE,
    position    BIGINT NOT NULL,
    kind        TEXT NOT NULL,
    prompt      TEXT NOT NULL,
    skill       TEXT NOT NULL,
    -- The model that wrote it, or empty for the engine.
    model       TEXT NOT NULL,
    -- These three give the key away. Options are JSON, in the order that they are shown in.
    options     TEXT NOT NULL,
    answer      TEXT NOT NULL,
    why         TEXT NOT NULL,
    -- The learner's first answer, and the named mistake that it shows.
    given       TEXT NOT NULL DEFAULT '',
    correct     BOOLEAN NOT NULL DEFAULT FALSE,
    mistake     TEXT NOT NULL DEFAULT '',
    answered_at BIGINT,
    UNIQUE (quiz_id, position)
);
