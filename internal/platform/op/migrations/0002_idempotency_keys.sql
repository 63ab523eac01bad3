-- +goose Up
CREATE TABLE idempotency_keys (
    account_id  TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    key_hash    TEXT NOT NULL,
    fingerprint TEXT NOT NULL,    -- a hash of the operation and its input
    records     TEXT NOT NULL,    -- the ids in the request's path
    settled     BOOLEAN NOT NULL, -- false while the first request may still answer
    response    TEXT NOT NULL,    -- empty if there is none to give
    created_at  BIGINT NOT NULL,
    PRIMARY KEY (account_id, key_hash)
);

CREATE INDEX idempotency_keys_by_age ON idempotency_keys (created_at);
