-- What running servers say about themselves.

-- What is not getting on in a server, and since when.
CREATE TABLE parley.server_holdup (
    server_id ${uuid} NOT NULL,
    item INTEGER NOT NULL,
    kind VARCHAR(30) NOT NULL,
    queue_id INTEGER NOT NULL, -- 0 if it is about no queue
    subject VARCHAR(2000) NOT NULL,
    cause VARCHAR(2000) NOT NULL,
    since BIGINT NOT NULL,
    PRIMARY KEY (server_id, item)
);
