-- +goose Up
-- When the learner was last watching the room, or NULL while they are away.
ALTER TABLE rooms ADD COLUMN learner_seen_at BIGINT;
