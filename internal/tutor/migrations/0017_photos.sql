-- +goose Up
-- The picture itself is the blob photos/<id>.
CREATE TABLE photos (
    id             TEXT PRIMARY KEY,
    account_id     TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    kind           TEXT NOT NULL,
    -- Both are 0 unless it is a page of a PDF.
    page           BIGINT NOT NULL,
    pages          BIGINT NOT NULL,
    -- A job is reading it again, or acting on what it read.
    rereading      BOOLEAN NOT NULL,
    created_at     BIGINT NOT NULL,
    -- The rest is set when the learner confirms it. The seq is their message's, or 0 for the problem itself.
    problem_id     TEXT REFERENCES problems (id) ON DELETE CASCADE,
    message_seq    BIGINT NOT NULL DEFAULT 0,
    confirmed_text TEXT NOT NULL DEFAULT '',
    edited         BOOLEAN NOT NULL DEFAULT FALSE,
    corrected_at   BIGINT
);

CREATE INDEX photos_by_problem ON photos (problem_id, created_at);
CREATE INDEX photos_by_owner ON photos (account_id, created_at);

-- Every attempt to read a photo, failures included.
CREATE TABLE photo_readings (
    photo_id     TEXT NOT NULL REFERENCES photos (id) ON DELETE CASCADE,
    attempt      BIGINT NOT NULL,
    second_look  BOOLEAN NOT NULL,
    outcome      TEXT NOT NULL,
    source       TEXT NOT NULL,
    model        TEXT NOT NULL,
    text         TEXT NOT NULL,
    -- From 0 to 1, as the model gave it, or NULL if it gave none.
    confidence   DOUBLE PRECISION,
    -- What the learner is told in place of a text.
    note         TEXT NOT NULL,
    milliseconds BIGINT NOT NULL,
    created_at   BIGINT NOT NULL,
    PRIMARY KEY (photo_id, attempt)
);
