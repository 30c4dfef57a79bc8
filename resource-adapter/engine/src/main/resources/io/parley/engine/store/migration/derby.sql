-- From version 1, on Derby.

-- A cause is the reason's first clause, which for an exception is its class.
UPDATE parley.failure SET cause = CAST(reason AS VARCHAR(200));
UPDATE parley.failure SET cause = SUBSTR(cause, 1, LOCATE('. ', cause || ' ') - 1) WHERE LOCATE('. ', cause || ' ') > 0;
UPDATE parley.failure SET cause = SUBSTR(cause, 1, LOCATE(': ', cause || ' ') - 1) WHERE LOCATE(': ', cause || ' ') > 0;
UPDATE parley.failure SET cause = SUBSTR(cause, 1, LOCATE('; ', cause || ' ') - 1) WHERE LOCATE('; ', cause || ' ') > 0;
UPDATE parley.dead_letter SET cause = CAST(reason AS VARCHAR(200));
UPDATE parley.dead_letter SET cause = SUBSTR(cause, 1, LOCATE('. ', cause || ' ') - 1) WHERE LOCATE('. ', cause || ' ') > 0;
UPDATE parley.dead_letter SET cause = SUBSTR(cause, 1, LOCATE(': ', cause || ' ') - 1) WHERE LOCATE(': ', cause || ' ') > 0;
UPDATE parley.dead_letter SET cause = SUBSTR(cause, 1, LOCATE('; ', cause || ' ') - 1) WHERE LOCATE('; ', cause || ' ') > 0;
UPDATE parley.dead_letter SET cause = 'A row of the outbox could not be sent' WHERE cause LIKE 'Row % of the outbox%';
CREATE INDEX dead_letter_by_cause ON parley.dead_letter (queue_name, cause, failed_at, sequence_number, handle);
CREATE INDEX failure_by_cause ON parley.failure (queue_id, cause, state, failed_at, id, unfinished);
