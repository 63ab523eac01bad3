-- +goose Up
-- Totals of a problem's working, so that a dashboard need not read its messages.
ALTER TABLE problems ADD COLUMN turns BIGINT NOT NULL DEFAULT 0;
ALTER TABLE problems ADD COLUMN wrong_turns BIGINT NOT NULL DEFAULT 0;
ALTER TABLE problems ADD COLUMN hints BIGINT NOT NULL DEFAULT 0;
ALTER TABLE problems ADD COLUMN top_hint BIGINT NOT NULL DEFAULT 0;
ALTER TABLE problems ADD COLUMN stuck BOOLEAN NOT NULL DEFAULT FALSE;
-- Copied from its check. The quiz is empty, passed or failed, and the transfer is empty, right, wrong or skipped.
ALTER TABLE problems ADD COLUMN quiz TEXT NOT NULL DEFAULT '';
ALTER TABLE problems ADD COLUMN transfer TEXT NOT NULL DEFAULT '';
ALTER TABLE problems ADD COLUMN confidence DOUBLE PRECISION;
-- When a teacher last dealt with it, or 0. What happened before then is off their board.
ALTER TABLE problems ADD COLUMN attended_at BIGINT NOT NULL DEFAULT 0;

UPDATE problems SET
    (turns, wrong_turns, hints, top_hint) = (
        SELECT COUNT(*) FILTER (WHERE role = 'learner' AND NOT care), COUNT(*) FILTER (WHERE verdict = 'wrong'),
               COUNT(*) FILTER (WHERE hint_level > 0), COALESCE(MAX(hint_level), 0)
        FROM messages WHERE problem_id = problems.id),
    stuck = status IN ('open', 'set_aside') AND state LIKE '%"hint":%';

UPDATE problems SET (quiz, transfer, confidence) = (
    SELECT CASE WHEN passed THEN 'passed' ELSE 'failed' END,
           CASE WHEN transfer_status IN ('right', 'wrong', 'skipped') THEN transfer_status ELSE '' END, confidence
    FROM checks WHERE problem_id = problems.id)
WHERE id IN (SELECT problem_id FROM checks WHERE finished_at IS NOT NULL);

-- A learner's rows are scattered over the table, so the index carries all that is charted or filtered on.
DROP INDEX problems_by_activity;
CREATE INDEX problems_by_activity ON problems (
    account_id, updated_at, id, category, difficulty, top_hint, status, quiz, transfer, confidence, stuck, help_requested_at);

-- A teacher's corrections. The problem itself holds the new value.
CREATE TABLE problem_overrides (
    problem_id TEXT NOT NULL REFERENCES problems (id) ON DELETE CASCADE,
    -- category, skill, difficulty or key.
    field      TEXT NOT NULL,
    -- What Meno first had, and what the teacher last gave. For a key these are answers.
    was        TEXT NOT NULL,
    value      TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (problem_id, field)
);

-- The classifier from meno train difficulty, as JSON, in at most one row.
CREATE TABLE difficulty_model (
    id      BIGINT PRIMARY KEY CHECK (id = 1),
    content TEXT NOT NULL
);
