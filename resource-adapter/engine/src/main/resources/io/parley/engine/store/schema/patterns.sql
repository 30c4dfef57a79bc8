-- Topics, subscriptions and deduplication. Channels need no table: a key's dialogs share a conversation group.

CREATE TABLE parley.def_topic (
    id INTEGER NOT NULL,
    name VARCHAR(128) NOT NULL,
    service_name VARCHAR(128) NOT NULL,
    contract_name VARCHAR(128) NOT NULL,
    retention_minutes INTEGER DEFAULT 0 NOT NULL,
    PRIMARY KEY (id)
);

CREATE TABLE parley.def_subscription (
    id INTEGER NOT NULL,
    name VARCHAR(128) NOT NULL,
    topic_name VARCHAR(128) NOT NULL,
    service_name VARCHAR(256) NOT NULL,
    start_from BIGINT,
    PRIMARY KEY (id)
);

-- The steps of a WHERE, each after its operands.
CREATE TABLE parley.def_subscription_header (
    id INTEGER NOT NULL,
    item INTEGER NOT NULL,
    header_name VARCHAR(256) NOT NULL,
    header_value VARCHAR(4000) NOT NULL,
    operator VARCHAR(16) DEFAULT 'EQUAL' NOT NULL,
    is_number BOOLEAN DEFAULT false NOT NULL,
    PRIMARY KEY (id, item)
);

-- The id is a hash of a deduplication id and what it is unique within.
CREATE TABLE parley.seen_id (
    id ${uuid} NOT NULL PRIMARY KEY,
    expires_at BIGINT NOT NULL
);

CREATE INDEX seen_id_by_time ON parley.seen_id (expires_at);
