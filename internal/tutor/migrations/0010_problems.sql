-- +goose Up
CREATE TABLE problems (
    id                TEXT PRIMARY KEY,
    account_id        TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    text              TEXT NOT NULL,
    task              TEXT NOT NULL,
    -- The lesson's state as JSON. Its status, and when help was asked for, are columns so that lists can use them.
    state             TEXT NOT NULL,
    status            TEXT NOT NULL,
    help_requested_at BIGINT,
    -- The last message's seq. A turn commits only if this is still what it read.
    version           BIGINT NOT NULL,
    created_at        BIGINT NOT NULL,
    updated_at        BIGINT NOT NULL
);

CREATE INDEX problems_by_activity ON problems (account_id, updated_at, id);

CREATE TABLE messages (
    problem_id  TEXT NOT NULL REFERENCES problems (id) ON DELETE CASCADE,
    seq         BIGINT NOT NULL,
    role        TEXT NOT NULL,
    text        TEXT NOT NULL,
    created_at  BIGINT NOT NULL,
    -- For a learner's message.
    verdict     TEXT NOT NULL,
    progress    BOOLEAN NOT NULL,
    mistake     TEXT NOT NULL,
    -- For the tutor's.
    hint_level  BIGINT NOT NULL,
    easier_id   TEXT NOT NULL,
    -- The model that worded it, or empty for the engine.
    model       TEXT NOT NULL DEFAULT '',
    -- A model's reply that was not shown, and why. These may hold the answer: no learner's query reads them.
    held_text   TEXT NOT NULL DEFAULT '',
    held_reason TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (problem_id, seq)
);
