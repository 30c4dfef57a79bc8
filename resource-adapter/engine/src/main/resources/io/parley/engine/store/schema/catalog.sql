-- The definitions. An id is the object's number, which is unique among all kinds and never used again.
-- Objects refer to each other by name; the names of queues, users and certificates match in any case.

-- One row, whose id is 1.
CREATE TABLE parley.broker (
    id INTEGER NOT NULL,
    catalog_version BIGINT NOT NULL,
    next_id INTEGER NOT NULL,
    broker_id ${uuid} NOT NULL,
    enabled BOOLEAN NOT NULL,
    honor_priority BOOLEAN NOT NULL,
    PRIMARY KEY (id)
);

CREATE TABLE parley.deployed_script (
    id INTEGER NOT NULL,
    application VARCHAR(1024) NOT NULL,
    script VARCHAR(4096) NOT NULL,
    checksum VARCHAR(64) NOT NULL,
    PRIMARY KEY (id)
);

-- The options that each application's scripts last wrote out, as digests. A later deployment has a higher id.
CREATE TABLE parley.deployed_options (
    id INTEGER NOT NULL,
    application VARCHAR(1024) NOT NULL,
    digests ${text} NOT NULL,
    PRIMARY KEY (id)
);

CREATE TABLE parley.def_schema_collection (
    id INTEGER NOT NULL,
    name VARCHAR(257) NOT NULL,
    PRIMARY KEY (id)
);

CREATE TABLE parley.def_schema_document (
    id INTEGER NOT NULL,
    item INTEGER NOT NULL,
    document ${text} NOT NULL,
    PRIMARY KEY (id, item)
);

CREATE TABLE parley.def_message_type (
    id INTEGER NOT NULL,
    name VARCHAR(128) NOT NULL,
    owner_name VARCHAR(128),
    validation VARCHAR(32) NOT NULL,
    schema_collection VARCHAR(257),
    PRIMARY KEY (id)
);

CREATE TABLE parley.def_contract (
    id INTEGER NOT NULL,
    name VARCHAR(128) NOT NULL,
    owner_name VARCHAR(128),
    PRIMARY KEY (id)
);

CREATE TABLE parley.def_contract_message (
    id INTEGER NOT NULL,
    item INTEGER NOT NULL,
    message_type VARCHAR(128) NOT NULL,
    sent_by VARCHAR(32) NOT NULL,
    PRIMARY KEY (id, item)
);

-- The delays are in milliseconds.
CREATE TABLE parley.def_queue (
    id INTEGER NOT NULL,
    schema_name VARCHAR(128) NOT NULL,
    name VARCHAR(128) NOT NULL,
    enabled BOOLEAN NOT NULL,
    disabled_reason ${text},
    retention BOOLEAN NOT NULL,
    has_activation BOOLEAN NOT NULL,
    activation_enabled BOOLEAN NOT NULL,
    procedure_name VARCHAR(1100),
    max_readers INTEGER,
    execute_as VARCHAR(260),
    poison_enabled BOOLEAN NOT NULL,
    max_attempts INTEGER NOT NULL,
    retry_delay BIGINT NOT NULL,
    max_retry_delay BIGINT NOT NULL,
    poison_action VARCHAR(32) NOT NULL,
    max_rate INTEGER,
    max_rate_per VARCHAR(16),
    PRIMARY KEY (id)
);

CREATE TABLE parley.def_service (
    id INTEGER NOT NULL,
    name VARCHAR(128) NOT NULL,
    owner_name VARCHAR(128),
    queue_schema VARCHAR(128) NOT NULL,
    queue_name VARCHAR(128) NOT NULL,
    PRIMARY KEY (id)
);

CREATE TABLE parley.def_service_contract (
    id INTEGER NOT NULL,
    item INTEGER NOT NULL,
    contract_name VARCHAR(128) NOT NULL,
    PRIMARY KEY (id, item)
);

CREATE TABLE parley.def_priority (
    id INTEGER NOT NULL,
    name VARCHAR(128) NOT NULL,
    contract_name VARCHAR(128),
    local_service VARCHAR(128),
    remote_service VARCHAR(256),
    priority_level INTEGER NOT NULL,
    PRIMARY KEY (id)
);

CREATE TABLE parley.def_notification (
    id INTEGER NOT NULL,
    name VARCHAR(128) NOT NULL,
    queue_schema VARCHAR(128) NOT NULL,
    queue_name VARCHAR(128) NOT NULL,
    to_service VARCHAR(256) NOT NULL,
    to_broker ${uuid},
    fan_in BOOLEAN NOT NULL,
    PRIMARY KEY (id)
);

CREATE TABLE parley.def_notification_event (
    id INTEGER NOT NULL,
    item INTEGER NOT NULL,
    event_type VARCHAR(32) NOT NULL,
    PRIMARY KEY (id, item)
);

CREATE TABLE parley.def_route (
    id INTEGER NOT NULL,
    name VARCHAR(128) NOT NULL,
    owner_name VARCHAR(128),
    service_name VARCHAR(256),
    broker_instance VARCHAR(128),
    lifetime_seconds INTEGER,
    expires_at BIGINT,
    address VARCHAR(256) NOT NULL,
    mirror_address VARCHAR(256),
    PRIMARY KEY (id)
);

CREATE TABLE parley.def_binding (
    id INTEGER NOT NULL,
    name VARCHAR(128) NOT NULL,
    owner_name VARCHAR(128),
    service_name VARCHAR(256) NOT NULL,
    user_name VARCHAR(128) NOT NULL,
    anonymous BOOLEAN NOT NULL,
    PRIMARY KEY (id)
);

CREATE TABLE parley.def_endpoint (
    id INTEGER NOT NULL,
    name VARCHAR(128) NOT NULL,
    owner_name VARCHAR(128),
    state VARCHAR(32) NOT NULL,
    port INTEGER NOT NULL,
    address VARCHAR(128),
    certificate_name VARCHAR(128),
    encryption VARCHAR(32) NOT NULL,
    forwarding BOOLEAN NOT NULL,
    forward_size INTEGER NOT NULL,
    PRIMARY KEY (id)
);

-- The public part only.
CREATE TABLE parley.def_certificate (
    id INTEGER NOT NULL,
    name VARCHAR(128) NOT NULL,
    owner_name VARCHAR(128),
    subject VARCHAR(4000),
    starts_at BIGINT,
    expires_at BIGINT,
    encoded ${text},
    active BOOLEAN NOT NULL,
    PRIMARY KEY (id)
);

CREATE TABLE parley.def_user (
    id INTEGER NOT NULL,
    name VARCHAR(128) NOT NULL,
    login_name VARCHAR(128),
    certificate_name VARCHAR(128),
    PRIMARY KEY (id)
);

CREATE TABLE parley.def_login (
    id INTEGER NOT NULL,
    name VARCHAR(128) NOT NULL,
    certificate_name VARCHAR(128) NOT NULL,
    PRIMARY KEY (id)
);

CREATE TABLE parley.def_permission (
    id INTEGER NOT NULL,
    permission_name VARCHAR(128) NOT NULL,
    object_kind VARCHAR(32),
    object_schema VARCHAR(128),
    object_name VARCHAR(257),
    grantee VARCHAR(128) NOT NULL,
    denied BOOLEAN NOT NULL,
    PRIMARY KEY (id)
);
