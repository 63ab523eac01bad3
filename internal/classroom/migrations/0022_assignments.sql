-- +goose Up
CREATE TABLE assignments (
    id         TEXT PRIMARY KEY,
    class_id   TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    title      TEXT NOT NULL,
    due_at     BIGINT,
    created_at BIGINT NOT NULL
);

CREATE INDEX assignments_by_class ON assignments (class_id, created_at, id);

CREATE TABLE assignment_items (
    assignment_id TEXT NOT NULL REFERENCES assignments (id) ON DELETE CASCADE,
    -- From 1.
    position      BIGINT NOT NULL,
    -- JSON, which may hold a key. Nothing but its text and skill goes into a learner's response.
    content       TEXT NOT NULL,
    PRIMARY KEY (assignment_id, position)
);

-- The problem that an item became for one learner.
CREATE TABLE assignment_work (
    assignment_id TEXT NOT NULL REFERENCES assignments (id) ON DELETE CASCADE,
    account_id    TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    position      BIGINT NOT NULL,
    problem_id    TEXT NOT NULL UNIQUE REFERENCES problems (id) ON DELETE CASCADE,
    PRIMARY KEY (assignment_id, account_id, position)
);

CREATE INDEX assignment_work_by_account ON assignment_work (account_id);
