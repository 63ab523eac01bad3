-- +goose Up
CREATE TABLE classes (
    id          TEXT PRIMARY KEY,
    name        TEXT NOT NULL,
    -- school or home, which differ only in their words.
    kind        TEXT NOT NULL,
    code        TEXT NOT NULL UNIQUE,
    joinable    BOOLEAN NOT NULL,
    sample      BOOLEAN NOT NULL,
    created_at  BIGINT NOT NULL,
    archived_at BIGINT
);

CREATE TABLE class_teachers (
    class_id   TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    account_id TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    PRIMARY KEY (class_id, account_id)
);

CREATE INDEX class_teachers_by_account ON class_teachers (account_id);

CREATE TABLE class_members (
    class_id   TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    account_id TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    -- The name on the register, which the learner cannot change.
    name       TEXT NOT NULL,
    -- The class made the account, or it joined with only a card, so the teachers may reset and delete it.
    managed    BOOLEAN NOT NULL,
    joined_at  BIGINT NOT NULL,
    PRIMARY KEY (class_id, account_id)
);

CREATE INDEX class_members_by_account ON class_members (account_id);

-- Whom each teacher may see. Every teacher's query on learners' data goes through this.
-- An archived class shows only the work that was last touched before its end.
CREATE VIEW taught AS
SELECT t.account_id AS teacher_id, c.id AS class_id, c.kind, m.account_id AS learner_id, m.name, m.managed,
       c.archived_at IS NULL AS active, COALESCE(c.archived_at, 9223372036854775807) AS ended_at
FROM class_teachers t JOIN classes c ON c.id = t.class_id JOIN class_members m ON m.class_id = c.id;
