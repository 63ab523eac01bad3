-- +goose Up
-- A question paper. It is one person's own, or a class's.
CREATE TABLE papers (
    id           TEXT PRIMARY KEY,
    account_id   TEXT REFERENCES accounts (id) ON DELETE CASCADE,
    class_id     TEXT REFERENCES classes (id) ON DELETE CASCADE,
    remote_guest BOOLEAN NOT NULL,
    title        TEXT NOT NULL,
    -- Its answers stand under its questions.
    combined     BOOLEAN NOT NULL,
    -- held, reading or ready.
    stage        TEXT NOT NULL,
    -- JSON. The guides are the key and the rubric: no learner's response has them.
    questions    TEXT NOT NULL DEFAULT '[]',
    guides       TEXT NOT NULL DEFAULT '{}',
    note         TEXT NOT NULL DEFAULT '',
    -- Counts the times that it was sent back to be read, so that a job which began before that stores nothing.
    version      BIGINT NOT NULL DEFAULT 0,
    created_at   BIGINT NOT NULL
);

CREATE INDEX papers_by_account ON papers (account_id);
CREATE INDEX papers_by_class ON papers (class_id, created_at, id);

-- One learner's answers to a paper. In a class set the learner is unknown until it is matched.
CREATE TABLE gradings (
    id           TEXT PRIMARY KEY,
    paper_id     TEXT NOT NULL REFERENCES papers (id) ON DELETE CASCADE,
    account_id   TEXT REFERENCES accounts (id) ON DELETE CASCADE,
    file_name    TEXT NOT NULL,
    written_name TEXT NOT NULL DEFAULT '',
    stage        TEXT NOT NULL,
    -- JSON: the answers that fit no question.
    strays       TEXT NOT NULL DEFAULT '[]',
    -- Signs of harm in it. The words wait here until there is a learner to raise the alert for.
    concern      TEXT NOT NULL DEFAULT '',
    unraised     TEXT NOT NULL DEFAULT '',
    released     BOOLEAN NOT NULL,
    version      BIGINT NOT NULL DEFAULT 0,
    created_at   BIGINT NOT NULL,
    UNIQUE (paper_id, account_id)
);

CREATE INDEX gradings_by_account ON gradings (account_id, created_at, id);

CREATE TABLE paper_files (
    id         TEXT PRIMARY KEY,
    paper_id   TEXT NOT NULL REFERENCES papers (id) ON DELETE CASCADE,
    grading_id TEXT REFERENCES gradings (id) ON DELETE CASCADE,
    -- questions, key or answers.
    role       TEXT NOT NULL,
    name       TEXT NOT NULL,
    kind       TEXT NOT NULL,
    bytes      BIGINT NOT NULL,
    opened     BOOLEAN NOT NULL,
    error      TEXT NOT NULL
);

CREATE INDEX paper_files_by_paper ON paper_files (paper_id);
CREATE INDEX paper_files_by_grading ON paper_files (grading_id);

CREATE TABLE paper_pages (
    id        TEXT PRIMARY KEY,
    file_id   TEXT NOT NULL REFERENCES paper_files (id) ON DELETE CASCADE,
    number    BIGINT NOT NULL,
    -- held (for a model, once that is agreed to), queued, done or failed.
    state     TEXT NOT NULL,
    -- Clockwise, to stand it upright.
    quarters  BIGINT NOT NULL,
    lines     TEXT NOT NULL,
    note      TEXT NOT NULL,
    paused_at BIGINT
);

CREATE INDEX paper_pages_by_file ON paper_pages (file_id);

CREATE TABLE marks (
    id         TEXT PRIMARY KEY,
    grading_id TEXT NOT NULL REFERENCES gradings (id) ON DELETE CASCADE,
    label      TEXT NOT NULL,
    -- queued (for a model), done or failed.
    state      TEXT NOT NULL,
    -- JSON: the answer, its mark, and any corrections.
    content    TEXT NOT NULL,
    paused_at  BIGINT,
    UNIQUE (grading_id, label)
);
