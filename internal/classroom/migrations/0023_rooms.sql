-- +goose Up
CREATE TABLE rooms (
    id              TEXT PRIMARY KEY,
    -- The learner, and the problem that the teacher came to help with.
    account_id      TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    problem_id      TEXT NOT NULL REFERENCES problems (id) ON DELETE CASCADE,
    class_id        TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    teacher_id      TEXT REFERENCES accounts (id) ON DELETE SET NULL,
    -- The problem that they work on, and whether a model wrote it.
    text            TEXT NOT NULL,
    generated       BOOLEAN NOT NULL,
    may_draw        BOOLEAN NOT NULL,
    -- The last event's seq.
    version         BIGINT NOT NULL,
    created_at      BIGINT NOT NULL,
    joined_at       BIGINT,
    ended_at        BIGINT,
    -- The teacher's presence keeps putting this off. Once it has passed, the room has ended.
    lapses_at       BIGINT NOT NULL
);

CREATE UNIQUE INDEX rooms_one_at_a_time ON rooms (account_id) WHERE ended_at IS NULL;
CREATE INDEX rooms_by_account ON rooms (account_id);
CREATE INDEX rooms_by_problem ON rooms (problem_id);
CREATE INDEX rooms_by_teacher ON rooms (teacher_id);

CREATE TABLE room_events (
    room_id    TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    seq        BIGINT NOT NULL,
    -- The sender's own, so that sending again adds nothing.
    id         TEXT NOT NULL,
    author     TEXT NOT NULL,
    -- A message or a mark, as JSON.
    content    TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (room_id, seq),
    UNIQUE (room_id, id)
);
