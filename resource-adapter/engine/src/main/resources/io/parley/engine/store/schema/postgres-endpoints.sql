-- Locks, groups and endpoints. A function gives one round trip, a fresh snapshot for each statement, and plans that
-- stay on the indexes even if they were made while a table was empty. The rules of dialogs are not here.

CREATE FUNCTION parley.enter(p_wait integer) RETURNS bigint ${pinned} AS $$
DECLARE
    v_timeout CONSTANT text := set_config('lock_timeout', p_wait::text, true);
BEGIN
    LOCK TABLE parley.gate IN ROW SHARE MODE;
    IF parley.keeps_snapshot() THEN
        PERFORM parley.require_current_definitions();
    END IF;
    RETURN (SELECT b.catalog_version FROM parley.broker b);
END $$;

CREATE FUNCTION parley.exclude_others(p_wait integer) RETURNS void ${pinned} AS $$
BEGIN
    IF parley.keeps_snapshot() THEN
        RAISE SQLSTATE 'PY002' USING MESSAGE = 'the isolation level is ' || current_setting('transaction_isolation');
    END IF;
    PERFORM set_config('lock_timeout', p_wait::text, true);
    LOCK TABLE parley.gate IN EXCLUSIVE MODE;
END $$;

CREATE FUNCTION parley.lock_name(p_name text, p_wait integer) RETURNS void ${pinned} AS $$
BEGIN
    PERFORM set_config('lock_timeout', p_wait::text, true);
    PERFORM pg_advisory_xact_lock(hashtextextended(p_name, 0));
    IF parley.keeps_snapshot() THEN
        PERFORM parley.require_current_definitions();
    END IF;
END $$;

CREATE FUNCTION parley.try_lock_any(p_name text, p_count integer) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    FOR slot IN 0 .. p_count - 1 LOOP
        IF pg_try_advisory_xact_lock(hashtextextended(p_name, slot)) THEN
            RETURN true;
        END IF;
    END LOOP;
    RETURN false;
END $$;

CREATE TYPE parley.side AS (
    handle uuid, group_id uuid, urgency integer,
    packed bytea, send_sequence bigint, receive_sequence bigint, out_of_band bigint, signal_kind text);

-- The planner puts this in the place of each call.
CREATE FUNCTION parley.side_of(p_handle uuid) RETURNS SETOF parley.side LANGUAGE sql STABLE AS $$
    SELECT c.handle, c.group_id, c.urgency, c.packed, c.send_sequence, c.receive_sequence, c.out_of_band,
           (SELECT s.kind::text FROM parley.endpoint_signal s WHERE s.handle = p_handle)
    FROM parley.endpoint_counter c WHERE c.handle = p_handle ORDER BY c.version DESC LIMIT 1
$$;

CREATE FUNCTION parley.find_endpoint(p_handle uuid) RETURNS SETOF parley.side ${pinned} AS $$
BEGIN
    RETURN QUERY SELECT * FROM parley.side_of(p_handle);
END $$;

CREATE FUNCTION parley.group_endpoints(p_group uuid) RETURNS SETOF parley.side ${pinned} AS $$
BEGIN
    RETURN QUERY SELECT s.* FROM parley.endpoint p, parley.side_of(p.handle) s WHERE p.group_id = p_group;
END $$;

-- What is stored for a side: NOTHING, only waiting MESSAGES, or also retained COPIES.
CREATE FUNCTION parley.holdings(p_handle uuid, p_receive bigint) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    RETURN CASE
        WHEN EXISTS (SELECT FROM parley.retained r WHERE r.handle = p_handle) THEN 'COPIES'
        WHEN EXISTS (SELECT FROM parley.message m WHERE m.handle = p_handle AND m.place >= p_receive)
            OR EXISTS (SELECT FROM parley.message m WHERE m.handle = p_handle AND m.place < 0) THEN 'MESSAGES'
        ELSE 'NOTHING' END;
END $$;

-- The outcome is READ, APPENDED, or the holdings of a side that has been locked in order to end.
CREATE TYPE parley.locked_side AS (
    outcome text, catalog_version bigint, far_packed bytea,
    packed bytea, send_sequence bigint, receive_sequence bigint, out_of_band bigint, signal_kind text);

-- Locks a side and returns it, followed by its peer if that is here. Returns nothing if it is missing or skipped.
-- With p_to_end it looks at the side's holdings, and does both for a peer that is closed and free.
CREATE FUNCTION parley.lock_endpoint(p_handle uuid, p_far uuid, p_wait integer, p_skip boolean, p_to_end boolean)
RETURNS SETOF parley.locked_side ${pinned} AS $$
DECLARE
    v_timeout CONSTANT text := set_config('lock_timeout', p_wait::text, true);
    v_group uuid;
    v_has_peer boolean;
BEGIN
    LOCK TABLE parley.gate IN ROW SHARE MODE;
    LOOP
        SELECT p.group_id INTO v_group FROM parley.endpoint p WHERE p.handle = p_handle;
        IF NOT FOUND THEN
            RETURN;
        ELSIF v_group IS NULL AND p_skip THEN
            PERFORM FROM parley.endpoint p WHERE p.handle = p_handle FOR NO KEY UPDATE SKIP LOCKED;
        ELSIF v_group IS NULL THEN
            PERFORM FROM parley.endpoint p WHERE p.handle = p_handle FOR NO KEY UPDATE;
        ELSIF p_skip THEN
            PERFORM FROM parley.conversation_group g WHERE g.id = v_group FOR NO KEY UPDATE SKIP LOCKED;
        ELSE
            PERFORM FROM parley.conversation_group g WHERE g.id = v_group FOR NO KEY UPDATE;
        END IF;
        IF p_skip AND NOT FOUND THEN
            RETURN;
        END IF;
        -- The last holder may have moved or ended it.
        RETURN QUERY
        SELECT CASE WHEN p_to_end THEN parley.holdings(p_handle, s.receive_sequence) ELSE 'READ' END,
               (SELECT b.catalog_version FROM parley.broker b), NULL::bytea,
               s.packed, s.send_sequence, s.receive_sequence, s.out_of_band, s.signal_kind
        FROM parley.side_of(p_handle) s WHERE s.group_id IS NOT DISTINCT FROM v_group;
        EXIT WHEN FOUND;
    END LOOP;
    IF parley.keeps_snapshot() THEN
        PERFORM parley.require_current_definitions(), parley.require_current_side(p_handle);
    ELSIF p_to_end THEN
        PERFORM FROM parley.endpoint p WHERE p.handle = p_far AND p.state = 'CLOSED' FOR NO KEY UPDATE SKIP LOCKED;
        v_has_peer := FOUND;
    END IF;
    RETURN QUERY
    SELECT CASE WHEN v_has_peer THEN parley.holdings(p_far, s.receive_sequence) ELSE 'READ' END, 0::bigint, NULL::bytea,
           s.packed, s.send_sequence, s.receive_sequence, s.out_of_band, s.signal_kind
    FROM parley.side_of(p_far) s;
END $$;

-- Locks a group. If it is missing and a service is given, creates it.
CREATE FUNCTION parley.lock_group(p_id uuid, p_service integer, p_key text, p_wait integer)
RETURNS SETOF parley.conversation_group ${pinned} AS $$
BEGIN
    PERFORM set_config('lock_timeout', p_wait::text, true);
    LOCK TABLE parley.gate IN ROW SHARE MODE;
    LOOP
        RETURN QUERY SELECT * FROM parley.conversation_group g WHERE g.id = p_id FOR NO KEY UPDATE;
        EXIT WHEN FOUND OR p_service IS NULL;
        INSERT INTO parley.conversation_group VALUES (p_id, p_service, p_key) ON CONFLICT DO NOTHING;
    END LOOP;
END $$;

CREATE FUNCTION parley.drop_group_if_empty(p_id uuid) RETURNS void ${pinned} AS $$
BEGIN
    IF parley.keeps_snapshot() THEN
        -- An old snapshot shows all of a group's sides only if the group is this transaction's own.
        IF NOT EXISTS (SELECT FROM parley.conversation_group g WHERE g.id = p_id AND age(g.xmin) <= 0) THEN
            INSERT INTO parley.vacated_group VALUES (p_id);
            RETURN;
        END IF;
    END IF;
    DELETE FROM parley.conversation_group g
    WHERE g.id = p_id AND NOT EXISTS (SELECT FROM parley.endpoint p WHERE p.group_id = p_id);
END $$;

CREATE FUNCTION parley.set_standing(
    p_handle uuid, p_direct boolean, p_packed bytea, p_send bigint, p_receive bigint, p_out_of_band bigint,
    p_group uuid, p_key text, p_queue integer, p_state text, p_far_broker uuid, p_far_is_local boolean,
    p_transmitting boolean) RETURNS void ${pinned} AS $$
BEGIN
    UPDATE parley.endpoint p
    SET group_id = p_group, group_key = p_key, queue_id = p_queue, state = p_state, far_broker = p_far_broker,
        far_is_local = p_far_is_local, transmitting = p_transmitting
    WHERE p.handle = p_handle;
    UPDATE parley.endpoint_counter c
    SET version = c.version + 1, send_sequence = p_send, receive_sequence = p_receive, out_of_band = p_out_of_band,
        group_id = p_group, queue_id = p_queue, is_direct = p_direct, packed = p_packed
    WHERE c.handle = p_handle AND c.version = (
        SELECT n.version FROM parley.endpoint_counter n WHERE n.handle = p_handle ORDER BY n.version DESC LIMIT 1);
END $$;

CREATE FUNCTION parley.set_counters(p_handle uuid, p_send bigint, p_receive bigint, p_out_of_band bigint)
RETURNS void ${pinned} AS $$
BEGIN
    UPDATE parley.endpoint_counter c
    SET version = c.version + 1, send_sequence = p_send, receive_sequence = p_receive, out_of_band = p_out_of_band
    WHERE c.handle = p_handle AND c.version = (
        SELECT n.version FROM parley.endpoint_counter n WHERE n.handle = p_handle ORDER BY n.version DESC LIMIT 1);
END $$;

CREATE FUNCTION parley.delete_endpoint(p_handle uuid) RETURNS void ${pinned} AS $$
BEGIN
    DELETE FROM parley.endpoint p WHERE p.handle = p_handle;
    DELETE FROM parley.endpoint_counter c WHERE c.handle = p_handle;
    DELETE FROM parley.endpoint_signal s WHERE s.handle = p_handle;
END $$;
