-- What each running server last said about itself. Only that server writes its rows, and never in a delivery.
-- They count while seen_at is recent.

CREATE TABLE parley.server (
    id ${uuid} NOT NULL PRIMARY KEY,
    name VARCHAR(300) NOT NULL,
    started_at BIGINT NOT NULL,
    seen_at BIGINT NOT NULL,
    pool_size INTEGER NOT NULL, -- 0 if it is not known
    endpoint_trouble VARCHAR(2100)
);

-- A time of 0 means never. The totals are since the server's start.
CREATE TABLE parley.server_queue (
    server_id ${uuid} NOT NULL,
    item INTEGER NOT NULL,
    queue_id INTEGER NOT NULL,
    programs VARCHAR(2000) NOT NULL,
    max_readers INTEGER NOT NULL,
    waiting INTEGER NOT NULL,
    enqueued BIGINT NOT NULL,
    received BIGINT NOT NULL,
    polled_at BIGINT NOT NULL,
    empty_at BIGINT NOT NULL,
    activated_at BIGINT NOT NULL,
    PRIMARY KEY (server_id, item)
);

CREATE TABLE parley.server_task (
    server_id ${uuid} NOT NULL,
    item INTEGER NOT NULL,
    queue_id INTEGER NOT NULL,
    thread_id BIGINT NOT NULL,
    program VARCHAR(2000) NOT NULL,
    started_at BIGINT NOT NULL,
    PRIMARY KEY (server_id, item)
);

-- Groups that a transaction has held for some seconds.
CREATE TABLE parley.server_hold (
    server_id ${uuid} NOT NULL,
    item INTEGER NOT NULL,
    queue_id INTEGER NOT NULL,
    group_id ${uuid} NOT NULL,
    thread_name VARCHAR(2000) NOT NULL,
    since BIGINT NOT NULL,
    PRIMARY KEY (server_id, item)
);

-- What is not getting on in a server, and since when.
CREATE TABLE parley.server_stall (
    server_id ${uuid} NOT NULL,
    item INTEGER NOT NULL,
    kind VARCHAR(30) NOT NULL,
    queue_id INTEGER NOT NULL, -- 0 if it is about no queue
    subject VARCHAR(2000) NOT NULL,
    cause VARCHAR(2000) NOT NULL,
    since BIGINT NOT NULL,
    PRIMARY KEY (server_id, item)
);

CREATE TABLE parley.server_connection (
    server_id ${uuid} NOT NULL,
    item INTEGER NOT NULL,
    connection_id BIGINT NOT NULL,
    peer VARCHAR(2000) NOT NULL,
    is_accept BOOLEAN NOT NULL,
    peer_broker ${uuid} NOT NULL,
    encrypted BOOLEAN NOT NULL,
    certificate_id INTEGER NOT NULL,
    principals VARCHAR(2000) NOT NULL,
    login_at BIGINT NOT NULL,
    active_at BIGINT NOT NULL,
    packets_sent BIGINT NOT NULL,
    bytes_sent BIGINT NOT NULL,
    packets_received BIGINT NOT NULL,
    bytes_received BIGINT NOT NULL,
    send_held BOOLEAN NOT NULL,
    receive_held BOOLEAN NOT NULL,
    PRIMARY KEY (server_id, item)
);

CREATE TABLE parley.server_forwarded (
    server_id ${uuid} NOT NULL,
    item INTEGER NOT NULL,
    conversation_id ${uuid} NOT NULL,
    is_initiator BOOLEAN NOT NULL,
    from_service VARCHAR(2000) NOT NULL,
    to_service VARCHAR(2000) NOT NULL,
    from_broker ${uuid} NOT NULL,
    to_broker ${uuid},
    next_address VARCHAR(2000) NOT NULL,
    sequence_number BIGINT NOT NULL,
    fragment INTEGER NOT NULL,
    hops_remaining INTEGER NOT NULL,
    sent_at BIGINT NOT NULL,
    PRIMARY KEY (server_id, item)
);

-- The latest reasons for which other brokers' logins and messages were refused.
CREATE TABLE parley.server_refusal (
    server_id ${uuid} NOT NULL,
    item INTEGER NOT NULL,
    error_number INTEGER NOT NULL,
    reason VARCHAR(2000) NOT NULL,
    peer VARCHAR(2000) NOT NULL,
    refused_at BIGINT NOT NULL,
    PRIMARY KEY (server_id, item)
);
