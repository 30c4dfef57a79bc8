-- One row for each purge or erasure. Its count rises in the transaction of each batch.
CREATE TABLE parley.audit_entry (
    id ${uuid} NOT NULL PRIMARY KEY,
    started_at BIGINT NOT NULL,
    user_name VARCHAR(256) NOT NULL,
    action VARCHAR(1000) NOT NULL,
    removed BIGINT NOT NULL,
    finished BOOLEAN NOT NULL
);
