-- What only MySQL and MariaDB have. They have no lock that ends with a transaction, other than a row's.

CREATE INDEX side_by_group ON parley.side (group_id, conversation_id);
CREATE INDEX failure_by_cause ON parley.failure (queue_id, cause, state, failed_at, id, unfinished);

-- Until plain_until a reader may take the side's messages in order, without a look at its others.
-- The revision rises with each change, so that a holder can tell whether its snapshot shows the side as it is.
ALTER TABLE parley.side
    ADD COLUMN plain_until BIGINT DEFAULT 9223372036854775807 NOT NULL, ADD COLUMN revision BIGINT DEFAULT 0 NOT NULL;

-- The number of its sides. A query for them could see an old snapshot, or lock the gap after them.
ALTER TABLE parley.conversation_group ADD COLUMN members INTEGER DEFAULT 0 NOT NULL;

-- Work on dialogs shares this row. DDL that changes dialogs takes it alone, and counts itself here and in
-- broker. A snapshot in which broker has another count than the locked gate is too old to work on.
CREATE TABLE parley.gate (id INTEGER NOT NULL PRIMARY KEY, changes BIGINT NOT NULL);
INSERT INTO parley.gate VALUES (1, 0);
ALTER TABLE parley.broker ADD COLUMN gate_changes BIGINT DEFAULT 0 NOT NULL;

CREATE TABLE parley.named_lock (id ${uuid} NOT NULL PRIMARY KEY);

-- A transaction inserts a row with its first work, and must find it to delete before it commits.
CREATE TABLE parley.witness (id BIGINT NOT NULL PRIMARY KEY);

-- Triggers and other programs send by inserting here. The id comes last, and gives the order. A row must fit a packet.
CREATE TABLE parley.outbox (
    ${outbox},
    body_text ${text},
    body ${bytes},
    id BIGINT AUTO_INCREMENT PRIMARY KEY,
    CONSTRAINT parley.outbox_has_body_or_body_text CHECK (body IS NULL OR body_text IS NULL),
    CONSTRAINT parley.outbox_body_is_at_most_16_mb CHECK (COALESCE(LENGTH(body), LENGTH(body_text)) <= 16000000),
    CONSTRAINT parley.outbox_headers_are_at_most_32000 CHECK (CHAR_LENGTH(headers) <= 32000)
);
