-- +goose Up
ALTER TABLE accounts ADD COLUMN name TEXT NOT NULL DEFAULT '';
-- Each is 0 when it was not given.
ALTER TABLE accounts ADD COLUMN age BIGINT NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN grade BIGINT NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN theme TEXT NOT NULL DEFAULT 'system';
ALTER TABLE accounts ADD COLUMN email TEXT;
ALTER TABLE accounts ADD COLUMN email_verified BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE accounts ADD COLUMN password_hash TEXT NOT NULL DEFAULT '';
ALTER TABLE accounts ADD COLUMN alert_mail BOOLEAN NOT NULL DEFAULT TRUE;
-- Right to within a day.
ALTER TABLE accounts ADD COLUMN seen_at BIGINT;
UPDATE accounts SET seen_at = (SELECT MAX(expires_at) - 15552000000000 FROM tokens WHERE account_id = accounts.id);

CREATE UNIQUE INDEX accounts_by_email ON accounts (email);
CREATE UNIQUE INDEX accounts_one_owner ON accounts (role) WHERE role = 'owner';

-- How it was signed in, and whether on a device that others use.
ALTER TABLE tokens ADD COLUMN way TEXT NOT NULL DEFAULT 'guest';
ALTER TABLE tokens ADD COLUMN shared BOOLEAN NOT NULL DEFAULT FALSE;

-- Who somebody is to a provider. A phone number is a subject of the issuer 'phone'.
CREATE TABLE identities (
    issuer     TEXT NOT NULL,
    subject    TEXT NOT NULL,
    account_id TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    way        TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (issuer, subject)
);

CREATE INDEX identities_by_account ON identities (account_id);

CREATE TABLE personal_codes (
    hash       TEXT PRIMARY KEY,
    account_id TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    created_at BIGINT NOT NULL,
    used_at    BIGINT
);

CREATE INDEX personal_codes_by_account ON personal_codes (account_id);

-- Links and codes that work once.
CREATE TABLE tickets (
    hash       TEXT PRIMARY KEY,
    id         TEXT NOT NULL,
    purpose    TEXT NOT NULL,
    account_id TEXT REFERENCES accounts (id) ON DELETE CASCADE,
    -- The address that it was sent to, the hash of a phone number, or whom an invitation is for.
    subject    TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);

CREATE INDEX tickets_by_account ON tickets (account_id);

-- Counts of guesses and of messages sent. The subject is a hash.
CREATE TABLE throttles (
    subject TEXT NOT NULL,
    kind    TEXT NOT NULL,
    used    BIGINT NOT NULL,
    ends_at BIGINT NOT NULL,
    PRIMARY KEY (subject, kind)
);

-- The owner's choices, in one row.
CREATE TABLE policy (
    guests    BOOLEAN NOT NULL,
    sign_up   BOOLEAN NOT NULL,
    keep_days BIGINT NOT NULL
);

INSERT INTO policy (guests, sign_up, keep_days) VALUES (TRUE, TRUE, 0);

-- The model that the owner chose on the settings page, in at most one row.
CREATE TABLE model_choice (
    id       BIGINT PRIMARY KEY CHECK (id = 1),
    provider TEXT NOT NULL,
    url      TEXT NOT NULL,
    api_key  TEXT NOT NULL,
    model    TEXT NOT NULL,
    fallback TEXT NOT NULL,
    vision   TEXT NOT NULL
);
