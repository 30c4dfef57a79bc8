-- Reading ahead, and locking a group in order to receive from it.

-- Each priority of each queue that has messages, and the next time that one of them is filed under.
CREATE FUNCTION parley.levels(p_now bigint) RETURNS TABLE (o_queue integer, o_priority integer, o_due bigint) ${pinned} AS $$
BEGIN
    o_queue := -1;
    o_priority := 0;
    LOOP
        SELECT m.queue_id, m.priority INTO o_queue, o_priority FROM parley.message m
        WHERE (m.queue_id, m.priority) >= (o_queue, o_priority + 1) ORDER BY m.queue_id, m.priority LIMIT 1;
        EXIT WHEN NOT FOUND;
        SELECT coalesce(min(m.due), 9223372036854775807) INTO o_due FROM parley.message m
        WHERE m.queue_id = o_queue AND m.priority = o_priority AND m.due > p_now;
        RETURN NEXT;
    END LOOP;
END $$;

-- Reads a page of the index from each position. For each side in it, returns its first message that comes in order and
-- its first that does not, with how many there were and where the last was. A final row counts all entries passed.
CREATE FUNCTION parley.read_ahead(
    p_queues integer[], p_priorities integer[], p_dues bigint[], p_arrivals bigint[], p_now bigint, p_max integer)
RETURNS TABLE (
    page integer, messages bigint, last_due bigint, last_arrival bigint,
    handle uuid, place bigint, due bigint, arrival bigint, e parley.side) ${pinned} SET enable_memoize = off AS $$
DECLARE
    v_before CONSTANT bigint := pg_stat_get_xact_tuples_returned('parley.message_by_queue'::regclass);
BEGIN
    RETURN QUERY
    SELECT r.page::integer, r.messages, r.last[1], r.last[2], r.handle, r.first[4], r.first[3], r.first[2],
           (SELECT s FROM parley.side s WHERE s.handle = r.handle ORDER BY s.era DESC LIMIT 1)
    FROM (SELECT p.page, w.handle, count(*) AS messages, max(ARRAY[w.due, w.arrival]) AS last,
                 min(ARRAY[greatest(w.place, -1), w.arrival, w.due, w.place]) AS first
          FROM unnest(p_queues, p_priorities, p_dues, p_arrivals) WITH ORDINALITY p (queue_id, priority, due, arrival, page),
          LATERAL (SELECT m.handle, m.place, m.due, m.arrival FROM parley.message m
                   WHERE m.queue_id = p.queue_id AND m.priority = p.priority AND (m.due, m.arrival) > (p.due, p.arrival)
                       AND m.due <= CASE WHEN p.due = 0 THEN 0 ELSE p_now END
                   ORDER BY m.due, m.arrival LIMIT p_max) w
          GROUP BY p.page, w.handle, w.place < 0) r;
    messages := pg_stat_get_xact_tuples_returned('parley.message_by_queue'::regclass) - v_before;
    RETURN NEXT;
END $$;

-- A side's next message in order, and its first out of band, where they are filed as due. The + 0 keeps the
-- plan on the primary key.
CREATE FUNCTION parley.fronts(p_handle uuid, p_receive bigint, p_now bigint)
RETURNS TABLE (handle uuid, place bigint, due bigint, arrival bigint) LANGUAGE sql STABLE AS $$
    SELECT m.handle, m.place, m.due, m.arrival FROM parley.message m
    WHERE m.handle = p_handle AND m.place = p_receive AND m.due + 0 <= p_now
    UNION ALL
    (SELECT m.handle, m.place, m.due, m.arrival FROM parley.message m
     WHERE m.handle = p_handle AND m.place < 0 AND m.due + 0 <= p_now ORDER BY m.place LIMIT 1)
$$;

CREATE FUNCTION parley.group_fronts(p_group uuid, p_now bigint)
RETURNS TABLE (handle uuid, place bigint, due bigint, arrival bigint, e parley.side) ${pinned} AS $$
BEGIN
    RETURN QUERY
    SELECT f.*, s.e FROM parley.group_sides(p_group) s, parley.fronts((s.e).handle, (s.e).receive_sequence, p_now) f;
END $$;

-- Whether this side of the group, or any, has something due.
CREATE FUNCTION parley.has_due(p_group uuid, p_handle uuid, p_queue integer, p_now bigint)
RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    IF p_handle IS NULL THEN
        RETURN EXISTS (SELECT FROM parley.group_fronts(p_group, p_now));
    END IF;
    RETURN EXISTS (SELECT FROM parley.side_of(p_handle) s, parley.fronts(p_handle, s.receive_sequence, p_now)
                   WHERE s.group_id = p_group AND s.queue_id = p_queue);
END $$;

-- Whether a side has a neighbour in its group's index, found as in group_sides.
CREATE FUNCTION parley.has_others(p_group uuid, p_handle uuid) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    RETURN (SELECT true FROM parley.side o WHERE o.group_id >= p_group AND (o.group_id, o.handle) < (p_group, p_handle)
            ORDER BY o.group_id DESC, o.handle DESC, o.era DESC LIMIT 1) IS NOT NULL
        OR (SELECT true FROM parley.side o WHERE o.group_id <= p_group AND (o.group_id, o.handle) > (p_group, p_handle)
            ORDER BY o.group_id, o.handle, o.era LIMIT 1) IS NOT NULL;
END $$;

CREATE FUNCTION parley.refusal(p_version bigint) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    RETURN CASE WHEN parley.keeps_snapshot() THEN 'WRONG_ISOLATION'
        WHEN (SELECT b.catalog_version FROM parley.broker b) <> p_version THEN 'STALE' END;
END $$;

CREATE TYPE parley.found AS (outcome text, has_others boolean, e parley.side, m parley.message);

-- Locks a group that has something due. The first row is the outcome, with the side if one is named; its inbox follows.
CREATE FUNCTION parley.claim(
    p_group uuid, p_handle uuid, p_queue integer, p_version bigint, p_now bigint, p_max integer, p_wait integer,
    p_skip boolean) RETURNS SETOF parley.found ${pinned} AS $$
DECLARE
    v_entered text;
    f parley.found;
BEGIN
    IF parley.keeps_snapshot() OR (p_skip AND NOT parley.has_due(p_group, p_handle, p_queue, p_now)) THEN
        f.outcome := coalesce(parley.refusal(p_version), 'EMPTY');
        RETURN NEXT f;
        RETURN;
    END IF;
    v_entered := parley.pass_gate(p_wait);
    IF p_skip THEN
        PERFORM FROM parley.conversation_group g WHERE g.id = p_group FOR NO KEY UPDATE SKIP LOCKED;
    ELSE
        PERFORM FROM parley.conversation_group g WHERE g.id = p_group FOR NO KEY UPDATE;
    END IF;
    -- These are later snapshots, which show what the last holder has left.
    f.outcome := coalesce(parley.refusal(p_version), CASE WHEN p_skip AND NOT FOUND THEN 'BUSY'
        WHEN parley.has_due(p_group, p_handle, p_queue, p_now) THEN 'CLAIMED' ELSE 'EMPTY' END);
    f.has_others := true;
    IF f.outcome <> 'CLAIMED' OR p_handle IS NULL THEN
        RETURN NEXT f;
        RETURN;
    END IF;
    SELECT f.outcome, parley.has_others(p_group, p_handle), s
    INTO f FROM parley.side s WHERE s.handle = p_handle ORDER BY s.era DESC LIMIT 1;
    RETURN NEXT f;
    RETURN QUERY SELECT f.outcome, false, NULL::parley.side, m FROM parley.inbox(p_handle, (f.e).receive_sequence, p_max) m;
END $$;

-- The same, but locks that were won for nothing are given back, by rolling back the block that took them.
CREATE FUNCTION parley.claim_or_nothing(
    p_group uuid, p_handle uuid, p_queue integer, p_version bigint, p_now bigint, p_max integer, p_wait integer,
    p_skip boolean) RETURNS SETOF parley.found LANGUAGE plpgsql AS $$
DECLARE
    f parley.found;
BEGIN
    FOR f IN SELECT * FROM parley.claim(p_group, p_handle, p_queue, p_version, p_now, p_max, p_wait, p_skip) LOOP
        IF f.outcome <> 'CLAIMED' THEN
            RAISE SQLSTATE 'PY001';
        END IF;
        RETURN NEXT f;
    END LOOP;
EXCEPTION
    WHEN SQLSTATE 'PY001' THEN
        RETURN NEXT f;
    WHEN lock_not_available THEN
        IF p_skip THEN
            RAISE;
        END IF;
        f.outcome := 'BUSY';
        RETURN NEXT f;
END $$;
