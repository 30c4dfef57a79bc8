-- Locks, groups and sides. A function gives one round trip, a fresh snapshot for each statement, and plans that
-- stay on the indexes even if they were made while a table was empty. The rules of dialogs are not here.

-- The second key of an advisory lock, which work on dialogs shares, and which DDL that changes dialogs takes alone.
CREATE FUNCTION parley.gate() RETURNS integer LANGUAGE sql STABLE AS $$
    SELECT 'parley.broker'::regclass::oid::integer
$$;

-- False while such DDL runs or waits, and for a transaction with an old snapshot, which needs the checks of enter.
CREATE FUNCTION parley.try_enter() RETURNS boolean LANGUAGE sql AS $$
    SELECT NOT parley.keeps_snapshot() AND pg_try_advisory_xact_lock_shared(1346458188, parley.gate())
$$;

-- The wait holds for the rest of the calling function.
CREATE FUNCTION parley.pass_gate(p_wait integer) RETURNS text LANGUAGE sql AS $$
    SELECT set_config('lock_timeout', p_wait::text, true) || pg_advisory_xact_lock_shared(1346458188, parley.gate())::text
$$;

CREATE FUNCTION parley.enter(p_wait integer) RETURNS bigint ${pinned} AS $$
DECLARE
    v_entered CONSTANT text := parley.pass_gate(p_wait);
BEGIN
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
    PERFORM pg_advisory_xact_lock(1346458188, parley.gate());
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

-- The era of a side that has sent and received so many messages. The planner puts these three in the place of each call.
CREATE FUNCTION parley.era(p_messages bigint) RETURNS bigint LANGUAGE sql IMMUTABLE AS $$
    SELECT p_messages / 64
$$;

CREATE FUNCTION parley.side_of(p_handle uuid) RETURNS SETOF parley.side LANGUAGE sql STABLE AS $$
    SELECT * FROM parley.side e WHERE e.handle = p_handle ORDER BY e.era DESC LIMIT 1
$$;

CREATE TYPE parley.side_and_signal AS (e parley.side, signal_kind text);

CREATE FUNCTION parley.signalled_side(p_handle uuid) RETURNS SETOF parley.side_and_signal LANGUAGE sql STABLE AS $$
    SELECT e, (SELECT s.kind::text FROM parley.side_signal s WHERE s.handle = p_handle)
    FROM parley.side e WHERE e.handle = p_handle ORDER BY e.era DESC LIMIT 1
$$;

CREATE FUNCTION parley.find_side(p_handle uuid) RETURNS SETOF parley.side_and_signal ${pinned} AS $$
BEGIN
    RETURN QUERY SELECT * FROM parley.signalled_side(p_handle);
END $$;

-- Goes from each side's newest row straight to the next side's. Rows are compared, so that no plan walks the primary key.
CREATE FUNCTION parley.group_sides(p_group uuid) RETURNS SETOF parley.side_and_signal ${pinned} AS $$
DECLARE
    v_last uuid := 'ffffffff-ffff-ffff-ffff-ffffffffffff';
    v_side parley.side_and_signal;
BEGIN
    LOOP
        SELECT e, (SELECT s.kind::text FROM parley.side_signal s WHERE s.handle = e.handle) INTO v_side
        FROM parley.side e WHERE e.group_id >= p_group AND (e.group_id, e.handle) < (p_group, v_last)
        ORDER BY e.group_id DESC, e.handle DESC, e.era DESC LIMIT 1;
        EXIT WHEN NOT FOUND;
        v_last := (v_side.e).handle;
        RETURN NEXT v_side;
    END LOOP;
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

-- Locks a side's group or, if it has none, the side. Returns it, followed by its peer if that is here; or nothing if it
-- is missing or skipped. With p_to_end it looks at the side's holdings, and does both for a peer that is closed and free.
CREATE FUNCTION parley.lock_side(p_handle uuid, p_wait integer, p_skip boolean, p_to_end boolean)
RETURNS TABLE (holdings text, catalog_version bigint, e parley.side, signal_kind text) ${pinned} AS $$
DECLARE
    v_entered CONSTANT text := parley.pass_gate(p_wait);
    v_group uuid;
    v_far uuid;
    v_has_peer boolean := false;
BEGIN
    LOOP
        SELECT p.group_id, p.far_handle INTO v_group, v_far FROM parley.side_of(p_handle) p;
        IF NOT FOUND THEN
            RETURN;
        ELSIF v_group IS NULL AND p_skip THEN
            PERFORM FROM parley.side p WHERE p.handle = p_handle FOR NO KEY UPDATE SKIP LOCKED;
        ELSIF v_group IS NULL THEN
            PERFORM FROM parley.side p WHERE p.handle = p_handle FOR NO KEY UPDATE;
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
        SELECT CASE WHEN p_to_end THEN parley.holdings(p_handle, (s.e).receive_sequence) END,
               (SELECT b.catalog_version FROM parley.broker b), s.e, s.signal_kind
        FROM parley.signalled_side(p_handle) s WHERE (s.e).group_id IS NOT DISTINCT FROM v_group;
        EXIT WHEN FOUND;
    END LOOP;
    IF parley.keeps_snapshot() THEN
        PERFORM parley.require_current_definitions(), parley.require_current_side(p_handle);
    ELSIF p_to_end THEN
        PERFORM FROM parley.side p WHERE p.handle = v_far AND p.state = 'CLOSED' FOR NO KEY UPDATE SKIP LOCKED;
        v_has_peer := FOUND;
    END IF;
    RETURN QUERY
    SELECT CASE WHEN v_has_peer THEN parley.holdings(v_far, (s.e).receive_sequence) END, 0::bigint, s.e, s.signal_kind
    FROM parley.signalled_side(v_far) s;
END $$;

-- Locks a group. If it is missing and a service is given, creates it.
CREATE FUNCTION parley.lock_group(p_id uuid, p_service integer, p_key text, p_wait integer)
RETURNS SETOF parley.conversation_group ${pinned} AS $$
DECLARE
    v_entered CONSTANT text := parley.pass_gate(p_wait);
BEGIN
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
    WHERE g.id = p_id AND NOT EXISTS (SELECT FROM parley.side p WHERE p.group_id = p_id);
END $$;

-- Without p_plain_until that stays as it is.
CREATE FUNCTION parley.update_side(
    p_handle uuid, p_send bigint, p_receive bigint, p_out_of_band bigint, p_plain_until bigint, p_group uuid, p_key text,
    p_queue integer, p_state text, p_far_broker uuid, p_far_is_local boolean, p_transmitting boolean)
RETURNS void ${pinned} AS $$
BEGIN
    UPDATE parley.side e
    SET send_sequence = p_send, receive_sequence = p_receive, out_of_band = p_out_of_band,
        era = parley.era(p_send + p_receive),
        plain_until = coalesce(p_plain_until, e.plain_until),
        group_id = p_group, group_key = CASE WHEN p_group IS NULL THEN e.group_key ELSE p_key END,
        queue_id = p_queue, state = p_state, far_broker = p_far_broker, far_is_local = p_far_is_local, transmitting = p_transmitting
    WHERE e.handle = p_handle AND e.era = (SELECT n.era FROM parley.side_of(p_handle) n);
END $$;

CREATE FUNCTION parley.delete_side(p_handle uuid) RETURNS void ${pinned} AS $$
BEGIN
    DELETE FROM parley.side p WHERE p.handle = p_handle;
    DELETE FROM parley.side_signal s WHERE s.handle = p_handle;
END $$;
