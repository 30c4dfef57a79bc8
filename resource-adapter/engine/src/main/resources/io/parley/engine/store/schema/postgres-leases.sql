-- A first lease and its end, for a side that has never had a timer or a retried dead letter.

-- Locks as take does, records a lease on a side's next message and returns that, provided that it is due, untried, of
-- this type and not expired, and that the side is alone in its group. p_id is the message's id.
CREATE FUNCTION parley.lease(
    p_passed bigint, p_handle uuid, p_group uuid, p_state text, p_place bigint, p_queue integer, p_version bigint,
    p_now bigint, p_type text, p_until bigint, p_id uuid, p_cause text, p_reason text)
RETURNS TABLE (
    o_arrival bigint, o_enqueued_at bigint, o_not_before bigint, o_type varchar, o_key varchar, o_headers varchar,
    o_content_type varchar, o_charset varchar, o_length bigint, o_body_id uuid, o_body bytea) ${pinned} AS $$
BEGIN
    IF NOT parley.try_enter() THEN
        RETURN;
    END IF;
    UPDATE parley.side e SET plain_until = 0
    WHERE e.handle = p_handle AND e.era >= parley.era(p_passed) AND CASE
        WHEN e.receive_sequence = p_place AND e.group_id = p_group AND e.state = p_state AND e.queue_id = p_queue
            AND e.out_of_band = 0 AND e.plain_until > p_now
            AND (SELECT b.catalog_version FROM parley.broker b) = p_version
            AND (SELECT m.due <= p_now AND m.type_name = p_type
                FROM parley.message m WHERE m.handle = p_handle AND m.place = p_place)
            AND (SELECT x.expires_at <= p_now FROM parley.expiry x WHERE x.id = p_id) IS NOT TRUE
            AND NOT parley.has_others(p_group, p_handle)
        THEN EXISTS (SELECT FROM parley.conversation_group g WHERE g.id = p_group FOR NO KEY UPDATE SKIP LOCKED) END;
    -- The group's last holder may have brought in another side.
    IF NOT FOUND OR parley.has_others(p_group, p_handle) THEN
        RETURN;
    END IF;
    UPDATE parley.message m SET due = p_until, held_until = p_until, attempts = 1, has_failure = true
    WHERE m.handle = p_handle AND m.place = p_place
    RETURNING m.arrival, m.enqueued_at, m.not_before, m.type_name, m.message_key, m.headers, m.content_type,
        m.body_charset, m.body_length, m.body_id, m.body
    INTO STRICT o_arrival, o_enqueued_at, o_not_before, o_type, o_key, o_headers, o_content_type,
        o_charset, o_length, o_body_id, o_body;
    INSERT INTO parley.failure (handle, place, queue_id, id, state, unfinished, attempts, failed_at, cause, reason, stack_trace)
    VALUES (p_handle, p_place, p_queue, p_id, 'RETRYING', 'LEASED', 1, p_now, p_cause, p_reason, '');
    RETURN NEXT;
END $$;

-- Deletes a leased message and its lease, provided that the lease is this one and that the peer has sent no Error.
-- Returns one row then, with the message that follows.
CREATE FUNCTION parley.take_leased(
    p_passed bigint, p_handle uuid, p_group uuid, p_state text, p_place bigint, p_queue integer, p_version bigint, p_reason text)
RETURNS TABLE (next_place bigint, next_due bigint, next_arrival bigint) ${pinned} AS $$
BEGIN
    PERFORM FROM parley.conversation_group g
    WHERE g.id = p_group AND parley.try_enter() AND (SELECT s.group_id FROM parley.side_of(p_handle) s) = p_group
    FOR NO KEY UPDATE SKIP LOCKED;
    IF NOT FOUND THEN
        RETURN;
    END IF;
    UPDATE parley.side e
    SET receive_sequence = p_place + 1, era = parley.era(e.send_sequence + p_place + 1), plain_until = DEFAULT
    WHERE e.handle = p_handle AND e.era >= parley.era(p_passed) AND e.receive_sequence = p_place AND e.group_id = p_group
        AND e.state = p_state AND e.queue_id = p_queue AND e.out_of_band = 0
        AND (SELECT b.catalog_version FROM parley.broker b) = p_version
        AND (SELECT f.reason FROM parley.failure f WHERE f.handle = p_handle AND f.place = p_place) = p_reason
        AND NOT EXISTS (SELECT FROM parley.message m WHERE m.handle = p_handle AND m.place = -1);
    IF NOT FOUND THEN
        RETURN;
    END IF;
    DELETE FROM parley.failure f WHERE f.handle = p_handle AND f.place = p_place;
    DELETE FROM parley.message m WHERE m.handle = p_handle AND m.place = p_place;
    SELECT m.place, m.due, m.arrival INTO next_place, next_due, next_arrival
    FROM parley.message m WHERE m.handle = p_handle AND m.place = p_place + 1;
    RETURN NEXT;
END $$;
