-- The wake-ups that servers post for each other, in a database that cannot notify them.
CREATE TABLE parley.notice (
    server_id ${uuid} NOT NULL,
    slot INTEGER NOT NULL,
    number BIGINT NOT NULL,
    posted_at BIGINT NOT NULL,
    payload VARCHAR(8000) NOT NULL,
    PRIMARY KEY (server_id, slot)
);
