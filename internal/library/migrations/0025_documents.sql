-- +goose Up
CREATE TABLE documents (
    id             TEXT PRIMARY KEY,
    -- NULL for one that ships with Meno.
    account_id     TEXT REFERENCES accounts (id) ON DELETE CASCADE,
    -- The SHA-256 of the file as it was sent.
    digest         TEXT NOT NULL,
    name           TEXT NOT NULL,
    title          TEXT NOT NULL,
    -- The stored file's ending.
    kind           TEXT NOT NULL,
    bytes          BIGINT NOT NULL,
    status         TEXT NOT NULL,
    error          TEXT NOT NULL DEFAULT '',
    pages          BIGINT NOT NULL DEFAULT 0,
    pages_done     BIGINT NOT NULL DEFAULT 0,
    -- Totals for BM25.
    passages       BIGINT NOT NULL DEFAULT 0,
    terms          BIGINT NOT NULL DEFAULT 0,
    outline_source TEXT NOT NULL DEFAULT '',
    -- The vision model is working through its scanned pages; why it has stopped, and until when.
    scanning       BOOLEAN NOT NULL DEFAULT FALSE,
    scan_note      TEXT NOT NULL DEFAULT '',
    paused_at      BIGINT,
    -- The embedding model that its passages have, or are being given, vectors from.
    space          TEXT NOT NULL DEFAULT '',
    created_at     BIGINT NOT NULL,
    used_at        BIGINT NOT NULL,
    UNIQUE (account_id, digest)
);

CREATE TABLE document_pages (
    document_id TEXT NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    number      BIGINT NOT NULL,
    -- The number printed on it, and the candidates for that, separated by spaces.
    label       TEXT NOT NULL,
    margin      TEXT NOT NULL,
    -- file, or model for a scan that has been read; else unread or damaged.
    source      TEXT NOT NULL,
    -- From everyone but the owner.
    hidden      BOOLEAN NOT NULL DEFAULT FALSE,
    text        TEXT NOT NULL,
    PRIMARY KEY (document_id, number)
);

CREATE INDEX document_pages_hidden ON document_pages (document_id, number) WHERE hidden;
CREATE INDEX document_pages_unread ON document_pages (document_id, number) WHERE source IN ('unread', 'damaged');

CREATE TABLE passages (
    document_id TEXT NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    -- 256 times its page, plus its place there.
    number      BIGINT NOT NULL,
    text        TEXT NOT NULL,
    PRIMARY KEY (document_id, number)
);

CREATE TABLE postings (
    document_id TEXT NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    bucket      BIGINT NOT NULL,
    -- The first of the passages that were indexed together.
    batch       BIGINT NOT NULL,
    data        BYTEA NOT NULL,
    PRIMARY KEY (document_id, bucket, batch)
);

CREATE TABLE passage_vectors (
    document_id TEXT NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    number      BIGINT NOT NULL,
    model       TEXT NOT NULL,
    dimensions  BIGINT NOT NULL,
    -- One for each piece of the passage, end to end.
    vectors     BYTEA NOT NULL,
    PRIMARY KEY (document_id, number)
);

CREATE TABLE sections (
    document_id TEXT NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    position    BIGINT NOT NULL,
    id          TEXT NOT NULL,
    depth       BIGINT NOT NULL,
    title       TEXT NOT NULL,
    page        BIGINT NOT NULL,
    last_page   BIGINT NOT NULL,
    PRIMARY KEY (document_id, position)
);

CREATE TABLE document_shares (
    document_id TEXT NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    class_id    TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    PRIMARY KEY (document_id, class_id)
);

CREATE INDEX document_shares_by_class ON document_shares (class_id);

-- The runs of passages that are exercises or answers.
CREATE TABLE passage_roles (
    document_id  TEXT NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    first_number BIGINT NOT NULL,
    last_number  BIGINT NOT NULL,
    role         TEXT NOT NULL,
    PRIMARY KEY (document_id, first_number)
);
