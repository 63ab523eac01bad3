-- +goose Up
CREATE TABLE chats (
    id          TEXT PRIMARY KEY,
    account_id  TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    -- NULL until a question has found its document. Nothing of any other is ever quoted.
    document_id TEXT REFERENCES documents (id) ON DELETE CASCADE,
    section_id  TEXT NOT NULL,
    title       TEXT NOT NULL,
    -- JSON: the plan, and how far it has got.
    state       TEXT NOT NULL,
    -- The number of its messages.
    version     BIGINT NOT NULL,
    created_at  BIGINT NOT NULL,
    updated_at  BIGINT NOT NULL
);

CREATE INDEX chats_by_account ON chats (account_id, updated_at, id);
CREATE INDEX chats_by_document ON chats (document_id);

CREATE TABLE chat_messages (
    chat_id    TEXT NOT NULL REFERENCES chats (id) ON DELETE CASCADE,
    seq        BIGINT NOT NULL,
    role       TEXT NOT NULL,
    text       TEXT NOT NULL,
    model      TEXT NOT NULL,
    -- The section that the chat was in.
    section_id TEXT NOT NULL,
    -- JSON: citations, exercises and the like.
    extras     TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (chat_id, seq)
);

CREATE TABLE lessons (
    id          TEXT PRIMARY KEY,
    account_id  TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    document_id TEXT REFERENCES documents (id) ON DELETE CASCADE,
    section_id  TEXT NOT NULL,
    -- One of the engine's, if the lesson is on that.
    skill       TEXT NOT NULL,
    title       TEXT NOT NULL,
    mode        TEXT NOT NULL,
    level       TEXT NOT NULL,
    -- writing, setting (its quiz), ready or failed; and why it is waiting, has failed or is built in.
    status      TEXT NOT NULL,
    note        TEXT NOT NULL DEFAULT '',
    paused_at   BIGINT,
    text        TEXT NOT NULL DEFAULT '',
    model       TEXT NOT NULL DEFAULT '',
    quiz_id     TEXT REFERENCES quizzes (id) ON DELETE SET NULL,
    created_at  BIGINT NOT NULL
);

CREATE INDEX lessons_by_account ON lessons (account_id, created_at, id);
CREATE INDEX lessons_by_document ON lessons (document_id);
CREATE INDEX lessons_by_quiz ON lessons (quiz_id);

-- A learner's summary of a document, or the making of their cards from it.
CREATE TABLE digests (
    account_id  TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    document_id TEXT NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    kind        TEXT NOT NULL,
    -- New each time that it is made, so that the jobs of an earlier making stop.
    id          TEXT NOT NULL UNIQUE,
    -- JSON: the first and last passage of each part that a model is to read.
    parts       TEXT NOT NULL,
    steps       BIGINT NOT NULL,
    steps_done  BIGINT NOT NULL,
    note        TEXT NOT NULL,
    paused_at   BIGINT,
    -- JSON: the summary so far.
    summary     TEXT NOT NULL,
    created_at  BIGINT NOT NULL,
    PRIMARY KEY (document_id, account_id, kind)
);

CREATE INDEX digests_by_account ON digests (account_id);

CREATE TABLE flashcards (
    id          TEXT PRIMARY KEY,
    account_id  TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    document_id TEXT NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    front       TEXT NOT NULL,
    back        TEXT NOT NULL,
    page        BIGINT NOT NULL,
    model       TEXT NOT NULL,
    -- The learner wrote or changed it, so it stays when the deck is made again.
    edited      BOOLEAN NOT NULL,
    created_at  BIGINT NOT NULL
);

CREATE INDEX flashcards_by_document ON flashcards (document_id, account_id);
CREATE INDEX flashcards_by_account ON flashcards (account_id);
