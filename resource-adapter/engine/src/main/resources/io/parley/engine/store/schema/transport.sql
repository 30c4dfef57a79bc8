-- Dialogs with other brokers.

-- What has passed between a side and its peer in another broker. It outlives the side, as its tombstone.
-- Only the transport writes it, under the lock of the dialog's lane, so it never waits for a conversation group.
CREATE TABLE parley.remote_dialog (
    handle ${uuid} NOT NULL,
    service_name VARCHAR(256) NOT NULL,
    far_service VARCHAR(256) NOT NULL,
    contract_name VARCHAR(128) NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    sealed BOOLEAN NOT NULL,
    wrapped_keys VARCHAR(512), -- a target's dialog keys, under the key store's master key
    far_user VARCHAR(256),
    far_broker ${uuid},
    acknowledged BIGINT NOT NULL,
    far_ended BOOLEAN NOT NULL,
    confirmed_at BIGINT NOT NULL,
    next_sequence BIGINT NOT NULL,
    next_fragment INTEGER NOT NULL,
    partial_body ${uuid},
    fault_number INTEGER NOT NULL,
    fault_text VARCHAR(2000),
    review_at BIGINT NOT NULL,
    acknowledged_stamp BIGINT DEFAULT 0 NOT NULL,
    received_stamp BIGINT DEFAULT 0 NOT NULL,
    far_opened BOOLEAN DEFAULT false NOT NULL, -- the peer has the dialog; far_broker is set before a message leaves
    CONSTRAINT remote_dialog_pk PRIMARY KEY (handle)
);
CREATE INDEX remote_dialog_by_review ON parley.remote_dialog (review_at);

-- Where this database was when it first had an endpoint, and which server's turn it is to send.
CREATE TABLE parley.transport_state (
    id INTEGER NOT NULL PRIMARY KEY,
    location VARCHAR(4000),
    sender ${uuid},
    sender_until BIGINT NOT NULL
);
INSERT INTO parley.transport_state (id, sender_until) VALUES (1, 0);
