-- +goose Up
CREATE TABLE safety_alerts (
    id              TEXT PRIMARY KEY,
    account_id      TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    concern         TEXT NOT NULL,
    place           TEXT NOT NULL,
    -- Not a key, and the text is a copy: a learner who deletes the problem does not delete the alert.
    source_id       TEXT NOT NULL,
    text            TEXT NOT NULL,
    created_at      BIGINT NOT NULL,
    acknowledged_at BIGINT,
    -- Who acknowledged it, if they were signed in.
    acknowledged_by TEXT REFERENCES accounts (id) ON DELETE SET NULL
);

CREATE INDEX safety_alerts_by_learner ON safety_alerts (account_id, created_at);
CREATE INDEX safety_alerts_open ON safety_alerts (account_id) WHERE acknowledged_at IS NULL;
CREATE INDEX safety_alerts_by_acknowledger ON safety_alerts (acknowledged_by) WHERE acknowledged_by IS NOT NULL;
