-- +goose Up
CREATE TABLE exercise_uploads (
    id         TEXT PRIMARY KEY,
    account_id TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    name       TEXT NOT NULL,
    module     TEXT NOT NULL,
    source     TEXT NOT NULL,
    version    TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    UNIQUE (account_id, name)
);

-- The tests of files that do not store their own, by a hash of the code that they were made from.
CREATE TABLE exercise_outputs (
    basis TEXT PRIMARY KEY,
    tests TEXT NOT NULL
);

-- Each file that somebody has started on, with its tests written in. No learner's response has it.
CREATE TABLE exercise_versions (
    version TEXT PRIMARY KEY,
    source  TEXT NOT NULL,
    used_at BIGINT NOT NULL
);

CREATE TABLE peer_sessions (
    id           TEXT PRIMARY KEY,
    account_id   TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    exercise_id  TEXT NOT NULL,
    version      TEXT NOT NULL REFERENCES exercise_versions (version),
    title        TEXT NOT NULL,
    -- False once the learner has started again.
    latest       BOOLEAN NOT NULL,
    -- JSON: the learner's code, the peer's state, and the last marks of both.
    work         TEXT NOT NULL,
    events       BIGINT NOT NULL,
    created_at   BIGINT NOT NULL,
    updated_at   BIGINT NOT NULL,
    completed_at BIGINT
);

CREATE UNIQUE INDEX peer_sessions_latest ON peer_sessions (account_id, exercise_id) WHERE latest;
CREATE INDEX peer_sessions_by_account ON peer_sessions (account_id, updated_at, id);
CREATE INDEX peer_sessions_by_version ON peer_sessions (version);

CREATE TABLE peer_events (
    session_id  TEXT NOT NULL REFERENCES peer_sessions (id) ON DELETE CASCADE,
    -- From 1.
    number      BIGINT NOT NULL,
    kind        TEXT NOT NULL,
    mode        TEXT NOT NULL,
    model       TEXT NOT NULL,
    prompt_hash TEXT NOT NULL,
    -- JSON. The learner has seen the facts. The notes are the peer's workings, which can give an answer away.
    facts       TEXT NOT NULL,
    notes       TEXT NOT NULL,
    created_at  BIGINT NOT NULL,
    PRIMARY KEY (session_id, number)
);

CREATE TABLE set_exercises (
    class_id    TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    exercise_id TEXT NOT NULL,
    title       TEXT NOT NULL,
    due_at      BIGINT,
    created_at  BIGINT NOT NULL,
    PRIMARY KEY (class_id, exercise_id)
);

-- A class's research study. An empty column asks for nothing.
CREATE TABLE studies (
    class_id     TEXT PRIMARY KEY REFERENCES classes (id) ON DELETE CASCADE,
    consent_text TEXT NOT NULL,
    pinned_model TEXT NOT NULL
);

-- Every answer is kept, and the latest to the study's present words counts.
CREATE TABLE consents (
    id           TEXT PRIMARY KEY,
    class_id     TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    account_id   TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    consent_text TEXT NOT NULL,
    agreed       BOOLEAN NOT NULL,
    by_teacher   BOOLEAN NOT NULL,
    latest       BOOLEAN NOT NULL,
    created_at   BIGINT NOT NULL
);

CREATE UNIQUE INDEX consents_latest ON consents (account_id, class_id) WHERE latest;
CREATE INDEX consents_by_class ON consents (class_id);

-- Random, so that it cannot be worked out from an id.
CREATE TABLE pseudonyms (
    account_id TEXT PRIMARY KEY REFERENCES accounts (id) ON DELETE CASCADE,
    pseudonym  TEXT NOT NULL
);
