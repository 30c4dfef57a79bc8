-- One row for each action of an operator. The count of one that works in batches rises in the transaction of each.
CREATE TABLE parley.audit_entry (
    id ${uuid} NOT NULL PRIMARY KEY,
    started_at BIGINT NOT NULL,
    tick BIGINT NOT NULL, -- orders one server's entries of the same millisecond
    user_name VARCHAR(256) NOT NULL,
    address VARCHAR(256) NOT NULL,
    action VARCHAR(1000) NOT NULL,
    affected BIGINT NOT NULL,
    finished BOOLEAN NOT NULL,
    kept_original BOOLEAN NOT NULL
);
CREATE INDEX audit_entry_by_time ON parley.audit_entry (started_at DESC, tick DESC);

-- A message as it was before its body was corrected, under the id of that audit entry. The new body is here too, so
-- that an erasure which would find the message by it also finds the original.
CREATE TABLE parley.original_message (
    id ${uuid} NOT NULL PRIMARY KEY,
    handle ${uuid} NOT NULL,
    queue_name VARCHAR(260) NOT NULL,
    from_service VARCHAR(256) NOT NULL,
    to_service VARCHAR(256) NOT NULL,
    group_key VARCHAR(256),
    far_group_key VARCHAR(256),
    new_content_type VARCHAR(256),
    new_body_charset VARCHAR(64),
    new_body_length BIGINT NOT NULL,
    new_body_id ${uuid},
    new_body ${bytes},
    ${envelope}
);
