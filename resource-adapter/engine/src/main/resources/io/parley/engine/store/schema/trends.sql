-- What the broker did in one step of the last hour, day or week. A slot is used again when its period has passed.
-- All queues share a row, so that the statements that write a step do not grow with their number.
CREATE TABLE parley.trend (
    period_name VARCHAR(16) NOT NULL,
    slot INTEGER NOT NULL,
    started_at BIGINT NOT NULL,
    counted BOOLEAN NOT NULL, -- whether depths and ages were looked at
    queues ${text} NOT NULL, -- a line for each: id, enqueued, received, failed, calls, their microseconds, depth, age
    pairs ${text} NOT NULL, -- a line for each two services: their names, URL-encoded, and the messages between them
    PRIMARY KEY (period_name, slot)
);
