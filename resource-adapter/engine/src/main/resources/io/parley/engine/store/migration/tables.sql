-- From version 1, on every database. The scripts under schema/ say what the tables and columns are for.

CREATE TABLE parley.deployed_options (
    id INTEGER NOT NULL,
    application VARCHAR(1024) NOT NULL,
    digests ${text} NOT NULL,
    PRIMARY KEY (id)
);

CREATE TABLE parley.server_holdup (
    server_id ${uuid} NOT NULL,
    item INTEGER NOT NULL,
    kind VARCHAR(30) NOT NULL,
    queue_id INTEGER NOT NULL,
    subject VARCHAR(2000) NOT NULL,
    cause VARCHAR(2000) NOT NULL,
    since BIGINT NOT NULL,
    PRIMARY KEY (server_id, item)
);

ALTER TABLE parley.failure ADD COLUMN unfinished VARCHAR(24);

ALTER TABLE parley.transmission ADD COLUMN stamp BIGINT DEFAULT 0 NOT NULL;
ALTER TABLE parley.remote_dialog ADD COLUMN acknowledged_stamp BIGINT DEFAULT 0 NOT NULL;
ALTER TABLE parley.remote_dialog ADD COLUMN received_stamp BIGINT DEFAULT 0 NOT NULL;

ALTER TABLE parley.remote_dialog ADD COLUMN far_opened BOOLEAN DEFAULT false NOT NULL;
UPDATE parley.remote_dialog SET far_opened = true WHERE far_broker IS NOT NULL AND ${page:remote_dialog:handle};
