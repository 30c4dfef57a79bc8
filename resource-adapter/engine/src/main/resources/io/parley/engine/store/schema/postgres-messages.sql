-- Messages and their markers.

-- When a dialog next has something to receive; null if it has nothing. The engine's Inbox is the same rule.
-- p_in_order promises that nothing out of band comes before, or holds, the next message in order.
CREATE FUNCTION parley.front(
    p_handle uuid, p_receive bigint, p_in_order boolean, OUT due bigint, OUT arrival bigint, OUT covers_later boolean)
LANGUAGE plpgsql AS $$
DECLARE
    v_hold bigint;
    v_head bigint;
    v_due bigint;
    m record;
BEGIN
    SELECT h.not_before, h.arrival, h.held_until INTO v_head, arrival, v_hold
    FROM parley.message h WHERE h.handle = p_handle AND h.place = p_receive;
    due := v_head;
    IF NOT (FOUND AND p_in_order) THEN
        FOR m IN
            SELECT o.not_before, o.arrival, o.held_until, o.is_error
            FROM parley.message o WHERE o.handle = p_handle AND o.place < 0
        LOOP
            v_hold := greatest(v_hold, m.held_until);
            v_due := greatest(m.not_before, CASE WHEN m.is_error THEN v_head END);
            IF due IS NULL OR (v_due, m.arrival) < (due, arrival) THEN
                due := v_due;
                arrival := m.arrival;
            END IF;
        END LOOP;
    END IF;
    due := greatest(due, v_hold);
    covers_later := v_head IS NOT NULL OR coalesce(v_hold, 0) > 0;
END $$;

-- Follows a sender's insert. The pin keeps the receiver from deleting the marker without leaving another.
CREATE FUNCTION parley.pin_or_mark(
    p_handle uuid, p_place bigint, p_floor bigint, p_queue integer, p_urgency integer, p_due bigint)
RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    PERFORM FROM parley.marker k
    WHERE k.handle = p_handle AND (k.covers_later OR k.due <= p_due) AND k.place >= p_floor
    LIMIT 1 FOR KEY SHARE SKIP LOCKED;
    IF NOT FOUND THEN
        INSERT INTO parley.marker
        VALUES (p_handle, p_place, currval('parley.arrival_order'), p_due, p_queue, p_urgency, true);
    END IF;
    RETURN true;
END $$;

CREATE FUNCTION parley.announce(
    p_handle uuid, p_place bigint, p_queue integer, p_priority integer, p_due bigint) RETURNS boolean ${pinned} AS $$
DECLARE
    v_floor bigint;
BEGIN
    -- An old snapshot may show markers that have gone. Without a floor none is pinned.
    IF NOT parley.keeps_snapshot() THEN
        SELECT c.marker_floor INTO v_floor FROM parley.endpoint_counter c
        WHERE c.handle = p_handle ORDER BY c.version DESC LIMIT 1;
    END IF;
    RETURN parley.pin_or_mark(p_handle, p_place, v_floor, p_queue, -p_priority, p_due);
END $$;

-- Does what lock_endpoint does. If the side is a direct one that is free and has had no last word, it also appends a
-- message for its peer, which saves a round trip. The engine then applies its rules to the side as it was before, and
-- calls take_back unless they come to the same.
CREATE FUNCTION parley.lock_and_append(
    p_handle uuid, p_far uuid, p_wait integer, p_now bigint, p_type text, p_key text, p_headers text,
    p_content_type text, p_charset text, p_length bigint, p_body bytea)
RETURNS SETOF parley.locked_side ${pinned} AS $$
DECLARE
    v_timeout CONSTANT text := set_config('lock_timeout', p_wait::text, true);
    v_version bigint;
    v_send bigint;
    v_far bytea;
    v_floor bigint;
    v_queue integer;
    v_urgency integer;
    v_done boolean;
BEGIN
    LOCK TABLE parley.gate IN ROW SHARE MODE;
    SELECT c.version, c.send_sequence INTO v_version, v_send
    FROM (SELECT n.version, n.send_sequence, n.group_id, n.is_direct FROM parley.endpoint_counter n
          WHERE n.handle = p_handle ORDER BY n.version DESC LIMIT 1) c,
        LATERAL (SELECT FROM parley.conversation_group g WHERE g.id = c.group_id FOR NO KEY UPDATE) g
    WHERE c.is_direct AND NOT parley.keeps_snapshot();
    IF FOUND THEN
        SELECT c.packed, c.marker_floor, c.queue_id, c.urgency INTO v_far, v_floor, v_queue, v_urgency
        FROM parley.endpoint_counter c
        WHERE c.handle = p_far AND NOT EXISTS (SELECT FROM parley.endpoint_signal s WHERE s.handle = p_handle)
        ORDER BY c.version DESC LIMIT 1;
    END IF;
    IF FOUND THEN
        -- This finds no row if the last holder has changed the side.
        RETURN QUERY
        UPDATE parley.endpoint_counter c SET version = v_version + 1, send_sequence = v_send + 1
        WHERE c.handle = p_handle AND c.version = v_version
        RETURNING 'APPENDED'::text, (SELECT b.catalog_version FROM parley.broker b), v_far,
            c.packed, v_send, c.receive_sequence, c.out_of_band, NULL::text;
    END IF;
    IF FOUND THEN
        INSERT INTO parley.message VALUES (
            p_far, v_send, nextval('parley.arrival_order'), 0, 0, false, false,
            v_send, p_now, 0, p_type, p_key, p_headers, p_content_type, p_charset, p_length, NULL, p_body);
        v_done := parley.pin_or_mark(p_far, v_send, v_floor, v_queue, v_urgency, 0);
    ELSE
        RETURN QUERY SELECT * FROM parley.lock_endpoint(p_handle, p_far, p_wait, false, false);
    END IF;
END $$;

CREATE FUNCTION parley.take_back(p_handle uuid, p_place bigint) RETURNS void ${pinned} AS $$
DECLARE
    v_arrival bigint;
BEGIN
    DELETE FROM parley.message m WHERE m.handle = p_handle AND m.place = p_place RETURNING m.arrival INTO v_arrival;
    DELETE FROM parley.marker k WHERE k.handle = p_handle AND k.place = p_place AND k.arrival + 0 = v_arrival;
END $$;

-- For the holder: replaces a dialog's markers by one that tells the truth. Returns their new floor.
CREATE FUNCTION parley.mark(
    p_handle uuid, p_receive bigint, p_in_order boolean, p_floor bigint, p_queue integer, p_urgency integer,
    p_now bigint) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    v_pinned bigint;
    f record;
BEGIN
    -- With an old snapshot all markers count as pinned, since any may stand for a message that it does not show.
    IF p_in_order OR NOT parley.keeps_snapshot() THEN
        DELETE FROM parley.marker d WHERE d.ctid = ANY (ARRAY(
            SELECT k.ctid FROM parley.marker k WHERE k.handle = p_handle AND k.place >= p_floor FOR UPDATE SKIP LOCKED));
    END IF;
    -- A sender whose pin has gone by now has committed, so these later snapshots see its message.
    SELECT k.place INTO v_pinned FROM parley.marker k
    WHERE k.handle = p_handle AND k.place >= p_floor ORDER BY k.place LIMIT 1;
    f := parley.front(p_handle, p_receive, p_in_order);
    IF f.due IS NOT NULL OR v_pinned IS NOT NULL THEN
        INSERT INTO parley.marker VALUES (
            p_handle, p_receive, coalesce(f.arrival, nextval('parley.arrival_order')),
            CASE WHEN f.due > p_now AND (f.covers_later OR v_pinned IS NULL) THEN f.due ELSE 0 END,
            p_queue, p_urgency, f.covers_later);
    END IF;
    RETURN least(v_pinned, p_receive);
END $$;

-- The holder's last step: stores the counters, and marks the dialog.
-- A thorough one also looks below the floor, and works for a handle that has no endpoint.
CREATE FUNCTION parley.settle(
    p_handle uuid, p_send bigint, p_receive bigint, p_out_of_band bigint, p_queue integer, p_priority integer,
    p_now bigint, p_thorough boolean) RETURNS void ${pinned} AS $$
DECLARE
    v_version bigint;
    v_floor bigint;
BEGIN
    SELECT c.version, c.marker_floor INTO v_version, v_floor
    FROM parley.endpoint_counter c WHERE c.handle = p_handle ORDER BY c.version DESC LIMIT 1;
    v_floor := parley.mark(
        p_handle, p_receive, false, CASE WHEN p_thorough OR NOT FOUND THEN 0 ELSE v_floor END, p_queue, -p_priority, p_now);
    UPDATE parley.endpoint_counter c
    SET version = v_version + 1, send_sequence = p_send, receive_sequence = p_receive, out_of_band = p_out_of_band,
        marker_floor = v_floor
    WHERE c.handle = p_handle AND c.version = v_version;
END $$;

CREATE FUNCTION parley.remove_messages(p_handle uuid, p_from bigint, p_to bigint) RETURNS void ${pinned} AS $$
BEGIN
    DELETE FROM parley.message m WHERE m.handle = p_handle AND m.place BETWEEN p_from AND p_to;
END $$;

CREATE FUNCTION parley.inbox(p_handle uuid, p_receive bigint, p_max integer)
RETURNS SETOF parley.message ${pinned} AS $$
BEGIN
    RETURN QUERY
    (SELECT * FROM parley.message m WHERE m.handle = p_handle AND m.place < 0)
    UNION ALL
    (SELECT * FROM parley.message m WHERE m.handle = p_handle AND m.place >= p_receive ORDER BY m.place LIMIT p_max);
END $$;

-- Wakes up to p_max sleeping markers that are due, and returns when the next one is: now, if there may be more.
CREATE FUNCTION parley.ripen(p_now bigint, p_max integer) RETURNS bigint ${pinned} AS $$
DECLARE
    k record;
    v_deleted integer := 0;
BEGIN
    FOR k IN SELECT s.ctid, s.* FROM parley.marker s WHERE s.due > 0 AND s.due <= p_now ORDER BY s.due LIMIT p_max LOOP
        DELETE FROM parley.marker d WHERE d.ctid = (
            SELECT s.ctid FROM parley.marker s WHERE s.ctid = k.ctid FOR UPDATE SKIP LOCKED);
        IF FOUND THEN
            v_deleted := v_deleted + 1;
        ELSE
            -- It is pinned and stays for now, so an earlier call may have made its copy.
            CONTINUE WHEN EXISTS (
                SELECT FROM parley.marker r WHERE r.handle = k.handle AND r.place >= k.place AND r.due + 0 = 0);
        END IF;
        INSERT INTO parley.marker VALUES (k.handle, k.place, k.arrival, 0, k.queue_id, k.urgency, true);
    END LOOP;
    IF v_deleted > p_max / 2 THEN
        RETURN p_now;
    END IF;
    RETURN (SELECT min(s.due) FROM parley.marker s WHERE s.due > 0 AND s.due > p_now);
END $$;

-- The same for markers that this transaction has put to sleep, which nobody else can see. It only adds copies, so it
-- locks nothing, and a later transaction's marker that is taken for its own does no harm.
CREATE FUNCTION parley.ripen_own(p_now bigint, p_max integer) RETURNS boolean ${pinned} AS $$
BEGIN
    INSERT INTO parley.marker
    SELECT k.handle, k.place, k.arrival, 0, k.queue_id, k.urgency, true
    FROM (SELECT s.xmin AS writer, s.* FROM parley.marker s
          WHERE s.due > 0 AND s.due <= p_now ORDER BY s.due DESC LIMIT p_max) k
    WHERE age(k.writer) <= 0 AND NOT EXISTS (
        SELECT FROM parley.marker r WHERE r.handle = k.handle AND r.place >= k.place AND r.due + 0 = 0);
    RETURN FOUND;
END $$;

-- Looks at the front of each queue, at each priority, in one call however many queues there are.
-- Markers that lead to nothing are never consumed, so that is where they gather.
CREATE FUNCTION parley.survey(p_now bigint, p_max integer)
RETURNS TABLE (queue integer, dialog uuid, first_arrival bigint, is_ready boolean) ${pinned} AS $$
DECLARE
    v_urgency integer := 0;
    v_first bigint;
    k record;
    s parley.side;
BEGIN
    queue := -1;
    LOOP
        SELECT r.queue_id, r.urgency, r.arrival INTO queue, v_urgency, v_first FROM parley.marker r
        WHERE r.due = 0 AND (r.queue_id, r.urgency) > (queue, v_urgency)
        ORDER BY r.queue_id, r.urgency, r.arrival LIMIT 1;
        EXIT WHEN NOT FOUND;
        FOR k IN
            SELECT r.handle, r.place, r.arrival FROM parley.marker r
            WHERE r.due = 0 AND r.queue_id = queue AND r.urgency = v_urgency AND r.arrival >= v_first
            ORDER BY r.arrival LIMIT p_max
        LOOP
            SELECT * INTO s FROM parley.side_of(k.handle);
            dialog := k.handle;
            first_arrival := k.arrival;
            is_ready := s.group_id IS NOT NULL AND k.place >= s.receive_sequence
                AND coalesce((parley.front(k.handle, s.receive_sequence, false)).due <= p_now, false);
            RETURN NEXT;
            EXIT WHEN is_ready;
        END LOOP;
    END LOOP;
END $$;
