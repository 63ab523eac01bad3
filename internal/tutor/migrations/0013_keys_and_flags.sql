-- +goose Up
-- What the answer rests on: proved, arithmetic_checked, model or teacher. Empty where no answer is known.
ALTER TABLE problems ADD COLUMN key_basis TEXT NOT NULL DEFAULT '';
UPDATE problems SET key_basis = 'proved' WHERE task NOT IN ('', 'story');
-- What the text was taken to be, and the model that said so, or empty for code.
ALTER TABLE problems ADD COLUMN intake TEXT NOT NULL DEFAULT '';
ALTER TABLE problems ADD COLUMN intake_model TEXT NOT NULL DEFAULT '';

-- Marks a message that showed signs of harm, and the fixed reply to it. Neither is ever sent to a chat model.
ALTER TABLE messages ADD COLUMN care BOOLEAN NOT NULL DEFAULT FALSE;

-- The answer and steps of a problem beyond the engine, as JSON. Nothing from here goes into a learner's response.
CREATE TABLE problem_keys (
    problem_id TEXT PRIMARY KEY REFERENCES problems (id) ON DELETE CASCADE,
    content    TEXT NOT NULL
);

-- Reasons for a teacher to look at a problem.
CREATE TABLE problem_flags (
    problem_id TEXT NOT NULL REFERENCES problems (id) ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    -- For the teacher alone: it may hold the answer.
    detail     TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (problem_id, kind)
);
