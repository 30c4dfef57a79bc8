-- What only PostgreSQL has. It decides locks and readiness itself, so any number of servers can share it.

CREATE SEQUENCE parley.arrival_order;

-- Holds no rows. Work on dialogs locks it in a mode that costs nothing; DDL that changes dialogs locks all work out.
CREATE TABLE parley.gate ();

-- Every update raises the version and reads take the newest, so they stop at the live row however many dead ones an
-- old snapshot keeps. marker_floor does the same for markers: none of this handle lies below it.
-- The columns from group_id on repeat the endpoint's row, so that one narrow look-up serves a send or a claim. packed
-- is all of that row for the engine to read; is_direct says that what this side sends goes straight to its peer.
CREATE TABLE parley.endpoint_counter (
    handle uuid NOT NULL,
    version BIGINT NOT NULL,
    send_sequence BIGINT NOT NULL,
    receive_sequence BIGINT NOT NULL,
    out_of_band BIGINT NOT NULL,
    marker_floor BIGINT NOT NULL,
    group_id uuid,
    queue_id INTEGER NOT NULL,
    urgency INTEGER NOT NULL,
    is_direct BOOLEAN NOT NULL,
    packed bytea NOT NULL,
    PRIMARY KEY (handle, version)
);

-- A hint that a dialog has something to receive: now if due is 0, else from that time. Rows are inserted and deleted,
-- never updated, and have no unique key, because either would make SKIP LOCKED or a sender wait.
-- covers_later says that nothing sent later can be due before this marker is.
CREATE TABLE parley.marker (
    handle uuid NOT NULL,
    place BIGINT NOT NULL,
    arrival BIGINT NOT NULL,
    due BIGINT NOT NULL,
    queue_id INTEGER NOT NULL,
    urgency INTEGER NOT NULL, -- the priority negated, so that one index order serves
    covers_later BOOLEAN NOT NULL
);
CREATE INDEX marker_ready ON parley.marker (queue_id, urgency, arrival) WHERE due = 0;
CREATE INDEX marker_asleep ON parley.marker (due) WHERE due > 0;
CREATE INDEX marker_by_handle ON parley.marker (handle, place);

-- Groups that a transaction with an old snapshot has left, without being able to tell whether another dialog had joined.
CREATE TABLE parley.vacated_group (
    id uuid NOT NULL
);

-- Triggers and other programs send by inserting here. The id comes last, and gives the order.
CREATE TABLE parley.outbox (
    from_service VARCHAR(128) NOT NULL,
    to_service VARCHAR(256) NOT NULL,
    contract_name VARCHAR(128) NOT NULL,
    message_type VARCHAR(128) NOT NULL,
    message_key VARCHAR(256),
    content_type VARCHAR(256),
    headers VARCHAR(32000),
    body_text text,
    body bytea,
    id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    CONSTRAINT outbox_has_body_or_body_text CHECK (body IS NULL OR body_text IS NULL),
    CONSTRAINT outbox_body_is_at_most_16_mb CHECK (coalesce(octet_length(body), octet_length(body_text)) <= 16777216)
) WITH (${churn});

-- A publication that includes a table without a key stops all deletes from it, unless whole rows identify themselves.
ALTER TABLE parley.marker REPLICA IDENTITY FULL;
ALTER TABLE parley.vacated_group REPLICA IDENTITY FULL;

-- These tables can be mostly dead rows, whatever their size.
ALTER TABLE parley.marker SET (${churn});
ALTER TABLE parley.message SET (${churn});
ALTER TABLE parley.endpoint_counter SET (${churn});
ALTER TABLE parley.endpoint SET (${churn});
ALTER TABLE parley.endpoint_signal SET (${churn});
ALTER TABLE parley.conversation_group SET (${churn});
ALTER TABLE parley.transmission SET (${churn});
ALTER TABLE parley.transmission_status SET (${churn});
ALTER TABLE parley.seen_id SET (${churn});
