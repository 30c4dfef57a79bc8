-- From version 1, on PostgreSQL.

ALTER TABLE parley.vacated_group REPLICA IDENTITY FULL;

ALTER TABLE parley.side ADD COLUMN era BIGINT DEFAULT 0 NOT NULL;
ALTER TABLE parley.side ADD COLUMN far_handle uuid;
ALTER TABLE parley.side ADD COLUMN plain_until BIGINT DEFAULT 9223372036854775807 NOT NULL;
ALTER TABLE parley.side SET (fillfactor = 70);
ALTER TABLE parley.failure SET (${churn});
DROP INDEX parley.endpoint_by_group;

-- The two handles of a dialog differ by a fixed mask. A side's first delivery works out its plain_until.
UPDATE parley.side e
SET send_sequence = c.send_sequence, receive_sequence = c.receive_sequence, out_of_band = c.out_of_band,
    era = (c.send_sequence + c.receive_sequence) / 64, plain_until = 0,
    far_handle = encode(substr(varbit_send(
        ('x' || replace(e.handle::text, '-', ''))::bit(128) # x'fe9e1caf6373058334fdccbdd3ef6fcd'), 5), 'hex')::uuid
FROM parley.endpoint_counter c
WHERE c.handle = e.handle AND ${page:side:e.handle} AND ${page:side:c.handle};

ALTER TABLE parley.side ALTER COLUMN far_handle SET NOT NULL;
ALTER TABLE parley.side DROP CONSTRAINT side_pk, ADD CONSTRAINT side_pk PRIMARY KEY (handle, era);
CREATE INDEX side_by_group ON parley.side (group_id, handle, era) WHERE group_id IS NOT NULL;
CREATE INDEX side_closed ON parley.side (group_id, conversation_id) WHERE group_id IS NULL;

DROP TABLE parley.endpoint_counter;
DROP TABLE parley.marker;
DROP TABLE parley.gate;

-- A cause is the reason's first clause, which for an exception is its class.
UPDATE parley.failure SET cause = left(regexp_replace(reason, '[.:;](\s.*)?$', ''), 200);
UPDATE parley.dead_letter SET cause = left(regexp_replace(reason, '[.:;](\s.*)?$', ''), 200);
UPDATE parley.dead_letter SET cause = 'A row of the outbox could not be sent' WHERE cause LIKE 'Row % of the outbox%';
CREATE INDEX dead_letter_by_cause ON parley.dead_letter (queue_name, cause, failed_at, sequence_number, handle);
CREATE INDEX failure_by_cause ON parley.failure (queue_id, cause, state, failed_at, id)
    WHERE unfinished IS NULL OR unfinished <> 'LEASED';
