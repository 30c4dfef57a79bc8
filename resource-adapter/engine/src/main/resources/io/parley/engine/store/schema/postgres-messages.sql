-- Messages. p_passed is how many a side had sent and received when the engine saw it, so its era is no earlier.

-- Sends a message, provided that the sides and the definitions are as the engine saw them when it applied its rules.
-- Otherwise it writes nothing, and returns nulls. It then holds the group only if the side changed while it ran.
CREATE FUNCTION parley.send(
    p_passed bigint, p_handle uuid, p_group uuid, p_state text, p_transmitting boolean, p_far_group uuid,
    p_far_queue integer, p_far_priority integer, p_version bigint, p_now bigint, p_type text, p_key text, p_headers text,
    p_content_type text, p_charset text, p_length bigint, p_body bytea, OUT o_place bigint, OUT o_arrival bigint)
${pinned} AS $$
DECLARE
    v_far uuid;
BEGIN
    IF NOT parley.try_enter() THEN
        RETURN;
    END IF;
    UPDATE parley.side e
    SET send_sequence = e.send_sequence + 1, era = parley.era(e.send_sequence + 1 + e.receive_sequence)
    WHERE e.handle = p_handle AND e.era >= parley.era(p_passed) AND CASE
        WHEN e.group_id = p_group AND e.state = p_state AND e.transmitting = p_transmitting
            AND (SELECT b.catalog_version FROM parley.broker b) = p_version
            AND NOT EXISTS (SELECT FROM parley.side_signal s WHERE s.handle = p_handle)
            AND (SELECT f.group_id = p_far_group AND f.queue_id = p_far_queue AND f.far_is_local
                 FROM parley.side f WHERE f.handle = e.far_handle ORDER BY f.era DESC LIMIT 1)
        THEN EXISTS (SELECT FROM parley.conversation_group g WHERE g.id = p_group FOR NO KEY UPDATE SKIP LOCKED) END
    RETURNING e.far_handle, e.send_sequence - 1 INTO v_far, o_place;
    IF FOUND THEN
        o_arrival := nextval('parley.arrival_order');
        INSERT INTO parley.message (
            handle, place, arrival, queue_id, priority, due, attempts, held_until, has_failure, sequence_number,
            enqueued_at, not_before, type_name, message_key, headers, content_type, body_charset, body_length, body)
        VALUES (
            v_far, o_place, o_arrival, p_far_queue, p_far_priority, 0, 0, 0, false, o_place,
            p_now, 0, p_type, p_key, p_headers, p_content_type, p_charset, p_length, p_body);
    END IF;
END $$;

-- Deletes a side's next message and returns it, with what follows it, on the same terms. If the group's last holder
-- commits between the snapshot and the lock, PostgreSQL compares the side's row again, as that holder has left it.
CREATE FUNCTION parley.take(
    p_passed bigint, p_handle uuid, p_group uuid, p_state text, p_out_of_band bigint, p_place bigint, p_with_side boolean,
    p_queue integer, p_version bigint, p_now bigint)
RETURNS TABLE (
    o_arrival bigint, o_enqueued_at bigint, o_not_before bigint, o_type varchar, o_key varchar, o_headers varchar,
    o_content_type varchar, o_charset varchar, o_length bigint, o_body_id uuid, o_body bytea,
    next_place bigint, next_due bigint, next_arrival bigint) ${pinned} AS $$
BEGIN
    IF NOT parley.try_enter() THEN
        RETURN;
    END IF;
    UPDATE parley.side e SET receive_sequence = p_place + 1, era = parley.era(e.send_sequence + p_place + 1)
    WHERE e.handle = p_handle AND e.era >= parley.era(p_passed) AND CASE
        WHEN e.receive_sequence = p_place AND e.group_id = p_group AND e.state = p_state AND e.queue_id = p_queue
            AND e.out_of_band = p_out_of_band AND e.plain_until > p_now
            AND (SELECT b.catalog_version FROM parley.broker b) = p_version
            AND (SELECT m.due FROM parley.message m WHERE m.handle = p_handle AND m.place = p_place) <= p_now
        THEN EXISTS (SELECT FROM parley.conversation_group g WHERE g.id = p_group FOR NO KEY UPDATE SKIP LOCKED) END;
    IF NOT FOUND THEN
        RETURN;
    END IF;
    DELETE FROM parley.message m WHERE m.handle = p_handle AND m.place = p_place
    RETURNING m.arrival, m.enqueued_at, m.not_before, m.type_name, m.message_key, m.headers, m.content_type,
        m.body_charset, m.body_length, m.body_id, m.body
    INTO STRICT o_arrival, o_enqueued_at, o_not_before, o_type, o_key, o_headers, o_content_type,
        o_charset, o_length, o_body_id, o_body;
    IF p_with_side THEN
        DELETE FROM parley.side e WHERE e.handle = p_handle;
        DELETE FROM parley.conversation_group g
        WHERE g.id = p_group AND NOT EXISTS (SELECT FROM parley.side e WHERE e.group_id = p_group);
    ELSE
        SELECT m.place, m.due, m.arrival INTO next_place, next_due, next_arrival
        FROM parley.message m WHERE m.handle = p_handle AND m.place = p_place + 1;
        IF NOT FOUND THEN
            SELECT m.place, m.due, m.arrival INTO next_place, next_due, next_arrival
            FROM parley.message m WHERE m.handle = p_handle AND m.place = -1;
        END IF;
    END IF;
    RETURN NEXT;
END $$;

-- Timers and Errors, and the first of the retried dead letters and of the messages in order.
CREATE FUNCTION parley.inbox(p_handle uuid, p_receive bigint, p_max integer)
RETURNS SETOF parley.message ${pinned} AS $$
BEGIN
    RETURN QUERY
    (SELECT * FROM parley.message m WHERE m.handle = p_handle AND m.place < -1::bigint << 61 ORDER BY m.place LIMIT p_max)
    UNION ALL
    (SELECT * FROM parley.message m WHERE m.handle = p_handle AND m.place BETWEEN -1::bigint << 61 AND -1)
    UNION ALL
    (SELECT * FROM parley.message m WHERE m.handle = p_handle AND m.place >= p_receive ORDER BY m.place LIMIT p_max);
END $$;

CREATE FUNCTION parley.messages_between(p_handle uuid, p_from bigint, p_to bigint)
RETURNS SETOF parley.message ${pinned} AS $$
BEGIN
    RETURN QUERY SELECT * FROM parley.message m WHERE m.handle = p_handle AND m.place BETWEEN p_from AND p_to;
END $$;

CREATE FUNCTION parley.update_message(
    p_handle uuid, p_place bigint, p_due bigint, p_attempts integer, p_held_until bigint, p_has_failure boolean)
RETURNS void ${pinned} AS $$
BEGIN
    UPDATE parley.message m SET due = p_due, attempts = p_attempts, held_until = p_held_until, has_failure = p_has_failure
    WHERE m.handle = p_handle AND m.place = p_place;
END $$;

CREATE FUNCTION parley.delete_messages(p_handle uuid, p_from bigint, p_to bigint) RETURNS void ${pinned} AS $$
BEGIN
    DELETE FROM parley.message m WHERE m.handle = p_handle AND m.place BETWEEN p_from AND p_to;
END $$;
