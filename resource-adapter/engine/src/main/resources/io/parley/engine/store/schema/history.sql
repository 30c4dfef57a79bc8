-- Topics with history. A message's place is its sequence_number, which one call of publish draws, and then its item.
-- Places are in the order of commits only among the messages of one key.

CREATE TABLE parley.topic_message (
    id ${uuid} NOT NULL PRIMARY KEY,
    topic_id INTEGER NOT NULL,
    item INTEGER NOT NULL,
    ${envelope}
);
CREATE INDEX topic_message_by_place ON parley.topic_message (topic_id, sequence_number, item);

-- Under the id of a subscription that is catching up: the place that it has reached, and the number that its part of the
-- history ends before. It passes over what was published earlier than since.
CREATE TABLE parley.catch_up (
    id INTEGER NOT NULL PRIMARY KEY,
    topic_id INTEGER NOT NULL,
    since BIGINT NOT NULL,
    reached_number BIGINT NOT NULL,
    reached_item INTEGER NOT NULL,
    end_number BIGINT NOT NULL
);

-- A subscriber's copy of a message, while older ones of its key may have yet to be sent to it, or the key is held.
-- The subscriber is a hash of the topic and the service, and the lane is the group of the key's dialogs.
CREATE TABLE parley.deferred_message (
    id ${uuid} NOT NULL PRIMARY KEY,
    topic_id INTEGER NOT NULL,
    item INTEGER NOT NULL,
    subscriber ${uuid} NOT NULL,
    lane ${uuid} NOT NULL,
    from_service VARCHAR(128) NOT NULL,
    to_service VARCHAR(256) NOT NULL,
    contract_name VARCHAR(128) NOT NULL,
    ${envelope}
);
CREATE INDEX deferred_message_by_lane ON parley.deferred_message (subscriber, lane, sequence_number, item);
