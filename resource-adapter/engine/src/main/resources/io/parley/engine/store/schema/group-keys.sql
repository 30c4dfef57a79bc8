-- The group key of a side whose own row has gone or cannot hold it. It stays until its dialog has no side left.
CREATE TABLE parley.kept_group_key (
    handle ${uuid} NOT NULL PRIMARY KEY,
    group_key VARCHAR(256) NOT NULL
);
