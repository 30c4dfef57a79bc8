-- The search for a group that has messages ready.

-- A message with its side, or only an outcome.
CREATE TYPE parley.found AS (
    outcome text, walked bigint,
    packed bytea, send_sequence bigint, receive_sequence bigint, out_of_band bigint, signal_kind text,
    place bigint, arrival bigint, attempts integer, held_until bigint, has_failure boolean, sequence_number bigint,
    enqueued_at bigint, not_before bigint, type_name varchar(128), message_key varchar(256), headers varchar(32000),
    content_type varchar(256), body_charset varchar(64), body_length bigint, body_id uuid, body bytea);

-- The inboxes of a locked group's ready dialogs, most urgent first, until they hold p_max messages that are due.
-- p_first is known to be the most urgent; with p_alone no other is read.
CREATE FUNCTION parley.read_group(
    p_group uuid, p_first parley.side, p_alone boolean, p_now bigint, p_max integer, p_walked bigint)
RETURNS SETOF parley.found LANGUAGE plpgsql AS $$
DECLARE
    e parley.side := p_first;
    f parley.found;
    v_left integer := p_max;
    v_others refcursor;
    v_blocked boolean;
BEGIN
    LOOP
        IF e.handle IS NOT NULL THEN
            v_blocked := false;
            FOR f IN
                SELECT 'CLAIMED', p_walked, e.packed, e.send_sequence, e.receive_sequence, e.out_of_band, e.signal_kind,
                    m.place, m.arrival, m.attempts, m.held_until, m.has_failure, m.sequence_number, m.enqueued_at, m.not_before,
                    m.type_name, m.message_key, m.headers, m.content_type, m.body_charset, m.body_length, m.body_id, m.body
                FROM ((SELECT * FROM parley.message o WHERE o.handle = e.handle AND o.place < 0)
                      UNION ALL
                      (SELECT * FROM parley.message o WHERE o.handle = e.handle AND o.place >= e.receive_sequence
                       ORDER BY o.place LIMIT v_left)) m
            LOOP
                RETURN NEXT f;
                v_blocked := v_blocked OR (f.place >= 0 AND f.not_before > p_now);
                IF NOT v_blocked AND f.not_before <= p_now THEN
                    v_left := v_left - 1;
                END IF;
            END LOOP;
        END IF;
        EXIT WHEN p_alone OR v_left <= 0;
        IF v_others IS NULL THEN
            OPEN v_others FOR
            SELECT s.* FROM parley.endpoint p, parley.side_of(p.handle) s, parley.front(p.handle, s.receive_sequence, false) t
            WHERE p.group_id = p_group AND p.handle IS DISTINCT FROM p_first.handle AND t.due <= p_now
            ORDER BY s.urgency, t.arrival;
        END IF;
        FETCH v_others INTO e;
        EXIT WHEN NOT FOUND;
    END LOOP;
    IF v_others IS NOT NULL THEN
        CLOSE v_others;
    END IF;
END $$;

-- Whether the message that a marker stands for can be seen. A call costs nothing until it is made; a subquery does.
CREATE FUNCTION parley.leads_somewhere(p_handle uuid, p_place bigint, p_now bigint)
RETURNS boolean LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN EXISTS (SELECT FROM parley.message v WHERE v.handle = p_handle AND v.place = p_place)
        OR EXISTS (SELECT FROM parley.message v WHERE v.handle = p_handle AND v.place < 0 AND v.not_before <= p_now);
END $$;

-- Locks up to p_groups of the most urgent groups that are ready and free, from the given place in the queue's order on,
-- and reads them. MISLED names a dialog whose marker promised too much. walked counts the index entries passed over.
-- With p_take, a side's next message is TAKEN from the queue where nothing can come before it, which saves a round trip.
-- The engine puts it back unless its rules come to the same.
CREATE FUNCTION parley.claim(
    p_queue integer, p_version bigint, p_now bigint, p_max integer, p_groups integer, p_take boolean, p_withheld uuid[],
    p_misleading uuid[], p_urgency integer, p_arrival bigint, p_wait integer)
RETURNS SETOF parley.found ${pinned} SET enable_memoize = off AS $$
DECLARE
    k record;
    e parley.side;
    f parley.found;
    v_before CONSTANT bigint := pg_stat_get_xact_tuples_returned('parley.marker_ready'::regclass);
    v_live_before CONSTANT bigint := pg_stat_get_xact_tuples_fetched('parley.marker_ready'::regclass);
    v_timeout CONSTANT text := set_config('lock_timeout', p_wait::text, true);
    v_claimed uuid[];
    v_walked bigint;
    v_floor bigint;
BEGIN
    LOCK TABLE parley.gate IN ROW SHARE MODE;
    FOR k IN
        SELECT r.handle, r.urgency, c.* FROM parley.marker r,
            LATERAL (
                SELECT n.version, n.group_id, n.packed, n.send_sequence, n.receive_sequence, n.out_of_band, n.marker_floor
                FROM parley.endpoint_counter n WHERE n.handle = r.handle ORDER BY n.version DESC LIMIT 1) c,
            LATERAL (
                SELECT FROM parley.conversation_group g WHERE g.id = c.group_id AND c.group_id <> ALL (p_withheld)
                FOR NO KEY UPDATE SKIP LOCKED) g
        WHERE r.queue_id = p_queue AND r.due = 0 AND (r.urgency, r.arrival) >= (p_urgency, p_arrival)
            AND r.handle <> ALL (p_misleading)
            AND (r.place = c.receive_sequence AND r.covers_later OR parley.leads_somewhere(r.handle, r.place, p_now))
            AND current_setting('transaction_isolation') ^@ 'read '
            AND (SELECT b.catalog_version FROM parley.broker b) = p_version
        ORDER BY r.urgency, r.arrival LIMIT p_groups
    LOOP
        CONTINUE WHEN k.group_id = ANY (v_claimed);
        v_walked := pg_stat_get_xact_tuples_returned('parley.marker_ready'::regclass) - v_before;
        -- These are later snapshots than the walk's, so they show what the last holder left.
        IF p_take AND k.out_of_band = 0 THEN
            RETURN QUERY
            DELETE FROM parley.message m
            WHERE m.handle = k.handle AND m.place = k.receive_sequence
                AND m.not_before <= p_now AND m.held_until = 0 AND NOT m.has_failure
                AND EXISTS (SELECT FROM parley.endpoint_counter c WHERE c.handle = k.handle AND c.version = k.version)
            RETURNING 'TAKEN'::text, v_walked, k.packed, k.send_sequence, k.receive_sequence, k.out_of_band, NULL::text,
                m.place, m.arrival, m.attempts, m.held_until, m.has_failure, m.sequence_number, m.enqueued_at, m.not_before,
                m.type_name, m.message_key, m.headers, m.content_type, m.body_charset, m.body_length, m.body_id, m.body;
            IF FOUND THEN
                v_floor := parley.mark(k.handle, k.receive_sequence + 1, true, k.marker_floor, p_queue, k.urgency, p_now);
                UPDATE parley.endpoint_counter c
                SET version = c.version + 1, receive_sequence = c.receive_sequence + 1, marker_floor = v_floor
                WHERE c.handle = k.handle AND c.version = k.version;
                v_claimed := v_claimed || k.group_id;
                CONTINUE;
            END IF;
        END IF;
        SELECT * INTO e FROM parley.side_of(k.handle);
        IF e.group_id = k.group_id AND (parley.front(k.handle, e.receive_sequence, false)).due <= p_now THEN
            RETURN QUERY SELECT * FROM parley.read_group(k.group_id, e, false, p_now, p_max, v_walked);
            v_claimed := v_claimed || k.group_id;
        ELSE
            f.packed := k.packed;
        END IF;
    END LOOP;
    IF v_claimed IS NULL THEN
        f.outcome := CASE
            WHEN NOT current_setting('transaction_isolation') ^@ 'read ' THEN 'WRONG_ISOLATION'
            WHEN (SELECT b.catalog_version FROM parley.broker b) <> p_version THEN 'STALE'
            WHEN f.packed IS NOT NULL THEN 'MISLED'
            -- Under an old snapshot a second walk is slow, so the first one's counts serve, where counts are kept.
            WHEN pg_stat_get_xact_tuples_fetched('parley.marker_ready'::regclass) > v_live_before THEN 'BUSY'
            WHEN pg_stat_get_xact_tuples_returned('parley.marker_ready'::regclass) > v_before THEN 'EMPTY'
            WHEN (SELECT r.queue_id FROM parley.marker r
                  WHERE r.queue_id = p_queue AND r.due = 0 AND (r.urgency, r.arrival) >= (p_urgency, p_arrival)
                  ORDER BY r.urgency, r.arrival LIMIT 1) IS NOT NULL THEN 'BUSY'
            ELSE 'EMPTY' END;
        RETURN NEXT f;
    END IF;
END $$;

-- The same, but locks that were won for nothing are given back by rolling back the block that took them, or a waiting
-- RECEIVE would hold a group that is none of its business. A reader ends its transaction instead, which costs less.
CREATE FUNCTION parley.claim_or_nothing(
    p_queue integer, p_version bigint, p_now bigint, p_max integer, p_groups integer, p_take boolean, p_withheld uuid[],
    p_misleading uuid[], p_urgency integer, p_arrival bigint, p_wait integer)
RETURNS SETOF parley.found LANGUAGE plpgsql AS $$
DECLARE
    f parley.found;
BEGIN
    FOR f IN SELECT * FROM parley.claim(
        p_queue, p_version, p_now, p_max, p_groups, p_take, p_withheld, p_misleading, p_urgency, p_arrival, p_wait)
    LOOP
        IF f.place IS NULL THEN
            RAISE SQLSTATE 'PY001';
        END IF;
        RETURN NEXT f;
    END LOOP;
EXCEPTION WHEN SQLSTATE 'PY001' THEN
    RETURN NEXT f;
END $$;

-- Waits for one group, and reads all its dialogs or one. If nothing is ready, it gives the lock back.
CREATE FUNCTION parley.claim_group(
    p_group uuid, p_handle uuid, p_version bigint, p_now bigint, p_max integer, p_wait integer)
RETURNS SETOF parley.found ${pinned} AS $$
DECLARE
    v_first parley.side;
    f parley.found;
BEGIN
    PERFORM set_config('lock_timeout', p_wait::text, true);
    IF current_setting('transaction_isolation') NOT LIKE 'read %' THEN
        f.outcome := 'WRONG_ISOLATION';
    ELSE
        BEGIN
            LOCK TABLE parley.gate IN ROW SHARE MODE;
            PERFORM FROM parley.conversation_group g WHERE g.id = p_group FOR NO KEY UPDATE;
            f.outcome := CASE WHEN FOUND THEN 'EMPTY' ELSE 'STALE' END;
            SELECT * INTO v_first FROM parley.side_of(p_handle) s WHERE s.group_id = p_group;
            IF (p_handle IS NOT NULL AND NOT FOUND)
                OR (SELECT b.catalog_version FROM parley.broker b) <> p_version THEN
                f.outcome := 'STALE';
            ELSIF p_handle IS NULL OR (parley.front(p_handle, v_first.receive_sequence, false)).due <= p_now THEN
                RETURN QUERY SELECT * FROM parley.read_group(p_group, v_first, p_handle IS NOT NULL, p_now, p_max, 0);
                IF FOUND THEN
                    RETURN;
                END IF;
            END IF;
            RAISE SQLSTATE 'PY001';
        EXCEPTION
            WHEN SQLSTATE 'PY001' THEN NULL;
            WHEN lock_not_available THEN f.outcome := 'BUSY';
        END;
    END IF;
    RETURN NEXT f;
END $$;
