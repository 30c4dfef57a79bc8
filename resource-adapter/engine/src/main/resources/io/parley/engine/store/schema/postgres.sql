-- What only PostgreSQL has. It decides locks and readiness itself, so any number of servers can share it.

CREATE SEQUENCE parley.arrival_order;

-- An old snapshot keeps every version of a row, and a side gets one for each message. Its era rises now and then, so a
-- look-up that takes the newest passes few dead ones; and seldom, so most updates touch no index.
ALTER TABLE parley.side ADD COLUMN era BIGINT DEFAULT 0 NOT NULL;
ALTER TABLE parley.side DROP CONSTRAINT side_pk, ADD CONSTRAINT side_pk PRIMARY KEY (handle, era);
CREATE INDEX side_by_group ON parley.side (group_id, handle, era) WHERE group_id IS NOT NULL;
CREATE INDEX side_closed ON parley.side (group_id, conversation_id) WHERE group_id IS NULL;

-- Leases are rows of this table too, and do not pay for the index.
CREATE INDEX failure_by_cause ON parley.failure (queue_id, cause, state, failed_at, id)
    WHERE unfinished IS NULL OR unfinished <> 'LEASED';
ALTER TABLE parley.side SET (fillfactor = 70);

ALTER TABLE parley.side ADD COLUMN far_handle uuid NOT NULL;

-- Until this time a reader may take the side's messages in order, without a look at its others.
ALTER TABLE parley.side ADD COLUMN plain_until BIGINT DEFAULT 9223372036854775807 NOT NULL;

-- Groups that a transaction with an old snapshot has left, without being able to tell whether another dialog had joined.
CREATE TABLE parley.vacated_group (
    id uuid NOT NULL
);

-- Triggers and other programs send by inserting here. The id comes last, and gives the order.
CREATE TABLE parley.outbox (
    ${outbox},
    body_text text,
    body bytea,
    id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    CONSTRAINT outbox_has_body_or_body_text CHECK (body IS NULL OR body_text IS NULL),
    CONSTRAINT outbox_body_is_at_most_16_mb CHECK (coalesce(octet_length(body), octet_length(body_text)) <= 16777216)
) WITH (${churn});

-- A publication that includes a table without a key stops all deletes from it, unless whole rows identify themselves.
ALTER TABLE parley.vacated_group REPLICA IDENTITY FULL;

-- These tables can be mostly dead rows, whatever their size.
ALTER TABLE parley.message SET (${churn});
ALTER TABLE parley.side SET (${churn});
ALTER TABLE parley.side_signal SET (${churn});
ALTER TABLE parley.conversation_group SET (${churn});
ALTER TABLE parley.failure SET (${churn});
ALTER TABLE parley.transmission SET (${churn});
ALTER TABLE parley.transmission_status SET (${churn});
ALTER TABLE parley.seen_id SET (${churn});
