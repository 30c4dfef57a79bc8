-- What only Derby has. Its locks live in the JVM.

-- No second index may hold a table's key. Derby would scan it to delete one row, and wait for all the others.
CREATE INDEX side_by_group ON parley.side (group_id, conversation_id);
CREATE INDEX failure_by_cause ON parley.failure (queue_id, cause, state, failed_at, id, unfinished);

-- An operation that raises no counter of a side changes its transaction's row here. Either shows whether
-- the operation was undone behind the broker's back, and whether a commit that threw has taken effect.
CREATE TABLE parley.write_stamp (
    slot INTEGER NOT NULL PRIMARY KEY,
    stamp BIGINT NOT NULL
);
