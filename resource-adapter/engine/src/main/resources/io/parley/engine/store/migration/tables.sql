-- From version 1, on every database. The scripts under schema/ say what the tables and columns are for.

CREATE TABLE parley.deployed_options (
    id INTEGER NOT NULL,
    application VARCHAR(1024) NOT NULL,
    digests ${text} NOT NULL,
    PRIMARY KEY (id)
);

CREATE TABLE parley.server_stall (
    server_id ${uuid} NOT NULL,
    item INTEGER NOT NULL,
    kind VARCHAR(30) NOT NULL,
    queue_id INTEGER NOT NULL,
    subject VARCHAR(2000) NOT NULL,
    cause VARCHAR(2000) NOT NULL,
    since BIGINT NOT NULL,
    PRIMARY KEY (server_id, item)
);

ALTER TABLE parley.def_queue ADD COLUMN max_rate INTEGER;
ALTER TABLE parley.def_queue ADD COLUMN max_rate_per VARCHAR(16);

ALTER TABLE parley.def_topic ADD COLUMN retention_minutes INTEGER DEFAULT 0 NOT NULL;
ALTER TABLE parley.def_subscription ADD COLUMN start_from BIGINT;
ALTER TABLE parley.def_subscription_header ADD COLUMN operator VARCHAR(16) DEFAULT 'EQUAL' NOT NULL;
ALTER TABLE parley.def_subscription_header ADD COLUMN is_number BOOLEAN DEFAULT false NOT NULL;

ALTER TABLE parley.side ADD COLUMN begun_at BIGINT DEFAULT 0 NOT NULL;
CREATE INDEX dead_letter_by_side ON parley.dead_letter (handle, sequence_number, arrived);

ALTER TABLE parley.failure ADD COLUMN unfinished VARCHAR(24);
ALTER TABLE parley.dead_letter ADD COLUMN far_group_key VARCHAR(256);

ALTER TABLE parley.failure ADD COLUMN queue_id INTEGER DEFAULT 0 NOT NULL;
ALTER TABLE parley.failure ADD COLUMN cause VARCHAR(200) DEFAULT '' NOT NULL;
ALTER TABLE parley.dead_letter ADD COLUMN cause VARCHAR(200) DEFAULT '' NOT NULL;
UPDATE parley.failure f
SET queue_id = COALESCE((SELECT e.queue_id FROM parley.side e WHERE e.handle = f.handle AND ${page:failure:e.handle}), 0)
WHERE ${page:failure:f.handle};

ALTER TABLE parley.transmission ADD COLUMN stamp BIGINT DEFAULT 0 NOT NULL;
ALTER TABLE parley.remote_dialog ADD COLUMN acknowledged_stamp BIGINT DEFAULT 0 NOT NULL;
ALTER TABLE parley.remote_dialog ADD COLUMN received_stamp BIGINT DEFAULT 0 NOT NULL;

ALTER TABLE parley.remote_dialog ADD COLUMN far_opened BOOLEAN DEFAULT false NOT NULL;
UPDATE parley.remote_dialog SET far_opened = true WHERE far_broker IS NOT NULL AND ${page:remote_dialog:handle};

ALTER TABLE parley.message DROP COLUMN is_error RESTRICT;
ALTER TABLE parley.message ADD COLUMN queue_id INTEGER DEFAULT 0 NOT NULL;
ALTER TABLE parley.message ADD COLUMN priority INTEGER DEFAULT 5 NOT NULL;
ALTER TABLE parley.message ADD COLUMN due BIGINT DEFAULT 0 NOT NULL;

-- Each message is filed under its own delay or hold. The broker files it later if another holds it up.
UPDATE parley.message m
SET queue_id = COALESCE((SELECT e.queue_id FROM parley.side e WHERE e.handle = m.handle AND ${page:message:e.handle}), 0),
    priority = COALESCE((SELECT e.priority FROM parley.side e WHERE e.handle = m.handle AND ${page:message:e.handle}), 5),
    due = CASE WHEN held_until > not_before THEN held_until
               WHEN not_before = 0 AND type_name = 'urn:parley:CloseRequest' THEN 1 ELSE not_before END
WHERE ${page:message:m.handle};

-- Retried dead letters move from among the timers to places of their own, in the same order.
UPDATE parley.failure f SET place = -4611686018427387904 - 2 - place
WHERE ${page:failure:f.handle} AND place BETWEEN -2305843009213693952 AND -2 AND EXISTS (
    SELECT 1 FROM parley.message m
    WHERE m.handle = f.handle AND ${page:failure:m.handle} AND m.place = f.place AND m.sequence_number >= 0);
UPDATE parley.message m SET place = -4611686018427387904 - 2 - place
WHERE ${page:message:m.handle} AND place BETWEEN -2305843009213693952 AND -2 AND sequence_number >= 0;

CREATE INDEX message_by_queue ON parley.message (queue_id, priority, due, arrival);
