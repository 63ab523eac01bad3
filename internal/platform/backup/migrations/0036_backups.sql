-- +goose Up
-- A backup that is under way. It renews its row, so one that was killed soon holds nothing.
CREATE TABLE backups (
    id         TEXT PRIMARY KEY,
    held_until BIGINT NOT NULL
);
