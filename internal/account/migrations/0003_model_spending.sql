-- +goose Up
CREATE TABLE account_spending (
    account_id    TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    day           TEXT NOT NULL, -- YYYY-MM-DD, in UTC
    calls         BIGINT NOT NULL,
    input_tokens  BIGINT NOT NULL,
    output_tokens BIGINT NOT NULL,
    PRIMARY KEY (account_id, day)
);

-- A pool belongs to no account, so deleting one refunds nothing.
CREATE TABLE pool_spending (
    pool          TEXT NOT NULL,
    day           TEXT NOT NULL,
    calls         BIGINT NOT NULL,
    input_tokens  BIGINT NOT NULL,
    output_tokens BIGINT NOT NULL,
    PRIMARY KEY (pool, day)
);
