-- A first lease and its end, for a side that has never had a timer or a retried dead letter. They lock as take does.

-- Records a lease on a side's next message and returns that, provided that it is due, untried, of this type and not
-- expired, and that the side is alone in its group. p_id is the message's id.
CREATE PROCEDURE parley.lease(
    p_witness BIGINT, p_handle ${uuid}, p_group ${uuid}, p_state VARCHAR(24), p_place BIGINT, p_queue INTEGER, p_version BIGINT,
    p_now BIGINT, p_type VARCHAR(128), p_until BIGINT, p_id ${uuid}, p_cause VARCHAR(200), p_reason VARCHAR(4000))
SQL SECURITY INVOKER work: BEGIN $$
    DECLARE v_revision, v_changes, v_open, v_alone BIGINT;
    SELECT e.revision, b.gate_changes INTO v_revision, v_changes
    FROM parley.broker b, parley.conversation_group g, parley.side e, parley.message m
    WHERE b.id = 1 AND b.catalog_version = p_version AND g.id = p_group AND g.members = 1
        AND m.handle = p_handle AND m.place = p_place AND m.due <= p_now
        AND m.type_name = p_type AND (SELECT x.expires_at <= p_now FROM parley.expiry x WHERE x.id = p_id) IS NOT TRUE
        AND e.handle = p_handle AND e.receive_sequence = p_place AND e.group_id = p_group AND e.state = p_state
        AND e.queue_id = p_queue AND e.out_of_band = 0 AND e.plain_until > p_now;
    IF v_revision IS NOT NULL THEN SELECT changes = v_changes INTO v_open FROM parley.gate WHERE id = 1 ${shared} SKIP LOCKED; END IF;
    IF v_open THEN SELECT members = 1 INTO v_alone FROM parley.conversation_group WHERE id = p_group FOR UPDATE SKIP LOCKED; END IF;
    IF v_alone IS NOT TRUE THEN SELECT 0 LIMIT 0; LEAVE work; END IF;
    UPDATE parley.side SET plain_until = 0, revision = revision + 1 WHERE handle = p_handle AND revision = v_revision;
    IF ROW_COUNT() = 0 THEN SELECT 0 LIMIT 0; LEAVE work; END IF;
    IF p_witness <> 0 THEN INSERT INTO parley.witness VALUES (p_witness); END IF;
    UPDATE parley.message SET due = p_until, held_until = p_until, attempts = 1, has_failure = true
    WHERE handle = p_handle AND place = p_place;
    INSERT INTO parley.failure (handle, place, queue_id, id, state, unfinished, attempts, failed_at, cause, reason, stack_trace)
    VALUES (p_handle, p_place, p_queue, p_id, 'RETRYING', 'LEASED', 1, p_now, p_cause, p_reason, '');
    SELECT arrival, enqueued_at, not_before, type_name, message_key, headers, content_type, body_charset, body_length, body_id, body
    FROM parley.message WHERE handle = p_handle AND place = p_place;
END $$;

-- Deletes a leased message and its lease, provided that the lease is this one and that the peer has sent no Error.
-- Returns one row then, with the message that follows.
CREATE PROCEDURE parley.take_leased(
    p_witness BIGINT, p_handle ${uuid}, p_group ${uuid}, p_state VARCHAR(24), p_place BIGINT, p_queue INTEGER, p_version BIGINT,
    p_reason VARCHAR(4000)) SQL SECURITY INVOKER work: BEGIN $$
    DECLARE v_revision, v_changes, v_open, v_held BIGINT;
    SELECT e.revision, b.gate_changes INTO v_revision, v_changes
    FROM parley.broker b, parley.side e, parley.failure f LEFT JOIN parley.message x ON x.handle = p_handle AND x.place = -1
    WHERE b.id = 1 AND b.catalog_version = p_version AND f.handle = p_handle AND f.place = p_place AND f.reason = p_reason
        AND x.handle IS NULL AND e.handle = p_handle AND e.receive_sequence = p_place AND e.group_id = p_group
        AND e.state = p_state AND e.queue_id = p_queue AND e.out_of_band = 0;
    IF v_revision IS NOT NULL THEN SELECT changes = v_changes INTO v_open FROM parley.gate WHERE id = 1 ${shared} SKIP LOCKED; END IF;
    IF v_open THEN SELECT true INTO v_held FROM parley.conversation_group WHERE id = p_group FOR UPDATE SKIP LOCKED; END IF;
    IF v_held IS NULL THEN SELECT 0 LIMIT 0; LEAVE work; END IF;
    UPDATE parley.side SET receive_sequence = p_place + 1, plain_until = DEFAULT, revision = revision + 1
    WHERE handle = p_handle AND revision = v_revision;
    IF ROW_COUNT() = 0 THEN SELECT 0 LIMIT 0; LEAVE work; END IF;
    IF p_witness <> 0 THEN INSERT INTO parley.witness VALUES (p_witness); END IF;
    DELETE FROM parley.failure WHERE handle = p_handle AND place = p_place;
    DELETE FROM parley.message WHERE handle = p_handle AND place = p_place;
    SELECT n.place, n.due, n.arrival FROM (SELECT 1) one LEFT JOIN parley.message n ON n.handle = p_handle AND n.place = p_place + 1;
END $$;
