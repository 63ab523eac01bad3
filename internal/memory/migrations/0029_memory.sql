-- +goose Up
-- A concept's name as it was written, for one that no document holds.
ALTER TABLE evidence ADD COLUMN name TEXT NOT NULL DEFAULT '';
-- A checksum of what was asked, or 0.
ALTER TABLE evidence ADD COLUMN item BIGINT NOT NULL DEFAULT 0;

-- These two are made from the evidence, and are made again whenever their count of it is wrong.
CREATE TABLE learner_models (
    account_id TEXT PRIMARY KEY REFERENCES accounts (id) ON DELETE CASCADE,
    time_zone  TEXT NOT NULL,
    evidence   BIGINT NOT NULL,
    -- JSON.
    model      TEXT NOT NULL
);

CREATE TABLE traces (
    account_id TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    concept    TEXT NOT NULL,
    name       TEXT NOT NULL,
    -- JSON.
    trace      TEXT NOT NULL,
    updated_at BIGINT NOT NULL,
    PRIMARY KEY (account_id, concept)
);

-- How easy everybody finds each of the engine's skills, in log odds.
CREATE TABLE skill_ease (
    skill TEXT PRIMARY KEY,
    ease  DOUBLE PRECISION NOT NULL
);

-- A row says that a document's graph has been drawn, or is queued to be.
CREATE TABLE graphs (
    document_id TEXT PRIMARY KEY REFERENCES documents (id) ON DELETE CASCADE,
    drawn       BOOLEAN NOT NULL,
    -- Why the model has stopped or paused, and until when.
    note        TEXT NOT NULL,
    paused_at   BIGINT
);

-- The runs of passages that a model reads in one call.
CREATE TABLE graph_parts (
    document_id  TEXT NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    first_number BIGINT NOT NULL,
    last_number  BIGINT NOT NULL,
    -- unread, queued or read.
    status       TEXT NOT NULL,
    PRIMARY KEY (document_id, first_number)
);

-- A concept is its mentions, so documents that share its id share the concept, and a hidden page hides what it gave.
CREATE TABLE concept_mentions (
    document_id TEXT NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    concept     TEXT NOT NULL,
    passage     BIGINT NOT NULL,
    by_model    BOOLEAN NOT NULL,
    -- 0 defines it, 1 heads it, 2 only names it.
    role        BIGINT NOT NULL,
    name        TEXT NOT NULL,
    -- The first word of its name.
    head        TEXT NOT NULL,
    sentence    TEXT NOT NULL,
    section_id  TEXT NOT NULL,
    PRIMARY KEY (document_id, concept, passage, by_model)
);

CREATE INDEX concept_mentions_by_head ON concept_mentions (document_id, head) WHERE role < 2;

CREATE TABLE concept_relations (
    document_id TEXT NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    source      TEXT NOT NULL,
    target      TEXT NOT NULL,
    by_model    BOOLEAN NOT NULL,
    kind        TEXT NOT NULL,
    passage     BIGINT NOT NULL,
    PRIMARY KEY (document_id, source, target, by_model)
);

CREATE INDEX concept_relations_by_target ON concept_relations (document_id, target);

-- The learning bar.
CREATE TABLE section_progress (
    account_id  TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    document_id TEXT NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    section_id  TEXT NOT NULL,
    -- planned, learned or empty.
    mark        TEXT NOT NULL,
    confusions  BIGINT NOT NULL,
    opened_at   BIGINT,
    updated_at  BIGINT NOT NULL,
    PRIMARY KEY (account_id, document_id, section_id)
);

CREATE INDEX section_progress_by_document ON section_progress (document_id);

-- Conversation memory.
CREATE TABLE subtopic_events (
    id          TEXT PRIMARY KEY,
    account_id  TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    document_id TEXT NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    section_id  TEXT NOT NULL,
    -- The chat that it was said in.
    source_id   TEXT NOT NULL,
    role        TEXT NOT NULL,
    text        TEXT NOT NULL,
    -- Its line of the summary.
    brief       TEXT NOT NULL,
    created_at  BIGINT NOT NULL
);

CREATE INDEX subtopic_events_in_order ON subtopic_events (account_id, document_id, section_id, id);
CREATE INDEX subtopic_events_by_document ON subtopic_events (document_id);
