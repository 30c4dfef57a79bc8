-- What only Derby has. Its locks and its index of ready dialogs live in the JVM.

ALTER TABLE parley.endpoint ADD COLUMN send_sequence BIGINT NOT NULL DEFAULT 0;
ALTER TABLE parley.endpoint ADD COLUMN receive_sequence BIGINT NOT NULL DEFAULT 0;
ALTER TABLE parley.endpoint ADD COLUMN out_of_band BIGINT NOT NULL DEFAULT 0;

-- An operation that raises no counter of an endpoint changes its transaction's row here. Either shows whether
-- the operation was undone behind the broker's back, and whether a commit that threw has taken effect.
CREATE TABLE parley.write_stamp (
    slot INTEGER NOT NULL PRIMARY KEY,
    stamp BIGINT NOT NULL
);
