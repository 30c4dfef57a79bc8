-- Dialogs and their messages. Times are milliseconds since 1970, UTC, by the database's clock.
-- There are no foreign keys, because their checks would wait behind row locks.

CREATE TABLE parley.conversation_group (
    id ${uuid} NOT NULL PRIMARY KEY,
    service_id INTEGER NOT NULL,
    group_key VARCHAR(256)
);

-- One side of a dialog. Only the holder of its group writes it; once closed it has no group, and is its own lock.
-- It keeps its group's key then, by which an erasure finds what it has sent.
CREATE TABLE parley.side (
    handle ${uuid} NOT NULL,
    conversation_id ${uuid} NOT NULL,
    is_initiator BOOLEAN NOT NULL,
    service_id INTEGER NOT NULL,
    contract_name VARCHAR(128) NOT NULL,
    far_service VARCHAR(256) NOT NULL,
    priority INTEGER NOT NULL,
    expires_at BIGINT NOT NULL,
    encrypted BOOLEAN NOT NULL,
    group_id ${uuid},
    group_key VARCHAR(256),
    queue_id INTEGER NOT NULL,
    state VARCHAR(24) NOT NULL,
    far_broker ${uuid},
    far_is_local BOOLEAN NOT NULL,
    transmitting BOOLEAN NOT NULL,
    send_sequence BIGINT DEFAULT 0 NOT NULL,
    receive_sequence BIGINT DEFAULT 0 NOT NULL,
    out_of_band BIGINT DEFAULT 0 NOT NULL,
    begun_at BIGINT DEFAULT 0 NOT NULL, -- 0 for a side that version 1 has stored
    CONSTRAINT side_pk PRIMARY KEY (handle)
);

-- The signal that the peer has ended or failed. It is a row of its own so that the peer need not wait for this side's group.
CREATE TABLE parley.side_signal (
    handle ${uuid} NOT NULL PRIMARY KEY,
    kind VARCHAR(24) NOT NULL
);

-- A message in a queue, under the handle of the side that receives it. Places from 0 up are the dialog's sequence.
-- Place -1 is the peer's Error; below it are timers and this broker's Errors, and below -2^61 retried dead letters.
CREATE TABLE parley.message (
    handle ${uuid} NOT NULL,
    place BIGINT NOT NULL,
    arrival BIGINT NOT NULL,
    attempts INTEGER NOT NULL,
    held_until BIGINT NOT NULL,
    has_failure BOOLEAN NOT NULL,
    ${envelope},
    queue_id INTEGER DEFAULT 0 NOT NULL,
    priority INTEGER DEFAULT 5 NOT NULL,
    due BIGINT DEFAULT 0 NOT NULL, -- from when searches come to it; 0 for at once
    CONSTRAINT message_pk PRIMARY KEY (handle, place)
);
CREATE INDEX message_by_queue ON parley.message (queue_id, priority, due, arrival);

-- The last error of a message that is still in its queue.
CREATE TABLE parley.failure (
    handle ${uuid} NOT NULL,
    place BIGINT NOT NULL,
    id ${uuid} NOT NULL,
    state VARCHAR(24) NOT NULL,
    attempts INTEGER NOT NULL,
    failed_at BIGINT NOT NULL,
    reason VARCHAR(4000) NOT NULL,
    stack_trace VARCHAR(32000) NOT NULL,
    unfinished VARCHAR(24), -- the call that was recorded before it was made, in case it ends its server: HANDLER, ON_FAILURE or LEASED
    queue_id INTEGER DEFAULT 0 NOT NULL,
    cause VARCHAR(200) DEFAULT '' NOT NULL, -- what failures are grouped by
    PRIMARY KEY (handle, place)
);
CREATE INDEX failure_by_id ON parley.failure (id);

-- A message that was set aside. The handle is that of the side that should have received it.
CREATE TABLE parley.dead_letter (
    id ${uuid} NOT NULL PRIMARY KEY,
    handle ${uuid} NOT NULL,
    arrived BOOLEAN NOT NULL,
    queue_name VARCHAR(260) NOT NULL,
    from_service VARCHAR(256) NOT NULL,
    to_service VARCHAR(256) NOT NULL,
    contract_name VARCHAR(128) NOT NULL,
    group_id ${uuid},
    group_key VARCHAR(256),
    attempts INTEGER NOT NULL,
    failed_at BIGINT NOT NULL,
    reason VARCHAR(4000) NOT NULL,
    stack_trace VARCHAR(32000) NOT NULL,
    ${envelope},
    far_group_key VARCHAR(256), -- of the side that sent it
    cause VARCHAR(200) DEFAULT '' NOT NULL
);
CREATE INDEX dead_letter_by_time ON parley.dead_letter (failed_at, sequence_number);
CREATE INDEX dead_letter_by_cause ON parley.dead_letter (queue_name, cause, failed_at, sequence_number, handle);
CREATE INDEX dead_letter_by_side ON parley.dead_letter (handle, sequence_number, arrived);

-- Copies kept by RETENTION until this side ends.
CREATE TABLE parley.retained (
    handle ${uuid} NOT NULL,
    arrival BIGINT NOT NULL,
    was_sent BOOLEAN NOT NULL,
    ${envelope},
    PRIMARY KEY (handle, arrival)
);

-- The transmission queue, under the handle of the side that sent.
-- A stamp is a random number that tells a message from another with the same sequence number. 0 is none.
CREATE TABLE parley.transmission (
    handle ${uuid} NOT NULL,
    ${envelope},
    stamp BIGINT DEFAULT 0 NOT NULL,
    PRIMARY KEY (handle, sequence_number)
);

-- One row for each side that has messages in the transmission queue, with the reason.
CREATE TABLE parley.transmission_status (
    handle ${uuid} NOT NULL PRIMARY KEY,
    status VARCHAR(4000) NOT NULL
);

-- The pieces of a body that is too long for its message's row. One message owns each such body.
CREATE TABLE parley.body_chunk (
    body_id ${uuid} NOT NULL,
    chunk INTEGER NOT NULL,
    content ${bytes} NOT NULL,
    PRIMARY KEY (body_id, chunk)
);

-- Long bodies whose message has gone. They stay readable in the transaction that received them.
CREATE TABLE parley.released_body (
    body_id ${uuid} NOT NULL PRIMARY KEY,
    chunks INTEGER NOT NULL
);

-- When QUEUE_ACTIVATION was last raised for a queue, and the arrival order of its oldest message then, and of the next.
CREATE TABLE parley.queue_monitor (
    queue_id INTEGER NOT NULL PRIMARY KEY,
    notified_at BIGINT NOT NULL,
    oldest_arrival BIGINT NOT NULL,
    next_arrival BIGINT NOT NULL
);
