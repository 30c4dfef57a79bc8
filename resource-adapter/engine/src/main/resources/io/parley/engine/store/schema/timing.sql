-- Leases, rates, schedules, expiry and named messages.

-- The queues that have a leased handler in some server. It changes with the version of the definitions.
CREATE TABLE parley.def_leased_queue (
    queue_id INTEGER NOT NULL PRIMARY KEY
);

-- The recent calls of the handlers of a queue with a MAX_RATE, as pairs of a time and a count.
CREATE TABLE parley.queue_calls (
    queue_id INTEGER NOT NULL PRIMARY KEY,
    calls ${text} NOT NULL
);

CREATE TABLE parley.def_schedule (
    id INTEGER NOT NULL,
    name VARCHAR(128) NOT NULL,
    cron VARCHAR(1000) NOT NULL,
    time_zone VARCHAR(128) NOT NULL,
    from_service VARCHAR(128) NOT NULL,
    to_service VARCHAR(256) NOT NULL,
    contract_name VARCHAR(128) NOT NULL,
    type_name VARCHAR(128) NOT NULL,
    body_text VARCHAR(4000),
    missed VARCHAR(16) NOT NULL,
    status VARCHAR(16) NOT NULL,
    PRIMARY KEY (id)
);

-- Under the id of each schedule: the first time for which it has yet to send, and the last for which it has.
CREATE TABLE parley.schedule_times (
    id INTEGER NOT NULL PRIMARY KEY,
    next_due BIGINT,
    last_due BIGINT
);

-- When a message in a queue expires, under that message's id.
CREATE TABLE parley.expiry (
    id ${uuid} NOT NULL PRIMARY KEY,
    handle ${uuid} NOT NULL,
    place BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX expiry_by_time ON parley.expiry (expires_at);

-- A named message that waits for its time. The id is a hash of its channel and its name.
CREATE TABLE parley.scheduled_message (
    id ${uuid} NOT NULL PRIMARY KEY,
    name VARCHAR(256) NOT NULL,
    from_service VARCHAR(128) NOT NULL,
    to_service VARCHAR(256) NOT NULL,
    contract_name VARCHAR(128) NOT NULL,
    ${envelope}
);
CREATE INDEX scheduled_message_by_time ON parley.scheduled_message (not_before, sequence_number);
