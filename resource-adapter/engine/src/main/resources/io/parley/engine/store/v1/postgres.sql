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

-- These tables can be mostly dead rows, whatever their size.
ALTER TABLE parley.marker SET (${churn});
ALTER TABLE parley.message SET (${churn});
ALTER TABLE parley.endpoint_counter SET (${churn});
ALTER TABLE parley.endpoint SET (${churn});
ALTER TABLE parley.endpoint_signal SET (${churn});
ALTER TABLE parley.conversation_group SET (${churn});
ALTER TABLE parley.transmission SET (${churn});
ALTER TABLE parley.transmission_status SET (${churn});

CREATE VIEW parley.endpoint_state AS
SELECT e.*, c.send_sequence, c.receive_sequence, c.out_of_band,
       (SELECT s.kind FROM parley.endpoint_signal s WHERE s.handle = e.handle) AS signal_kind
FROM parley.endpoint e
CROSS JOIN LATERAL (
    SELECT * FROM parley.endpoint_counter c WHERE c.handle = e.handle ORDER BY c.version DESC LIMIT 1) c;
