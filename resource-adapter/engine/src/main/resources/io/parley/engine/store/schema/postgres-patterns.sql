-- What channels and deduplication need.

-- Locks groups in the order given, creating those that are missing. Returns the ones that were free.
CREATE FUNCTION parley.try_lock_groups(p_ids uuid[], p_services integer[]) RETURNS uuid[] ${pinned} AS $$
DECLARE
    v_free uuid[] := p_ids;
    v_at integer;
BEGIN
    -- SKIP LOCKED cannot pass over a group that is being created, so a short wait stands in for it.
    LOOP
        BEGIN
            FOR i IN 1 .. cardinality(p_ids) LOOP
                v_at := i;
                CONTINUE WHEN v_free[i] IS NULL;
                PERFORM FROM parley.lock_group(p_ids[i], p_services[i], NULL, 2);
            END LOOP;
            RETURN array_remove(v_free, NULL);
        EXCEPTION WHEN lock_not_available THEN
            v_free[v_at] := NULL;
        END;
    END LOOP;
END $$;

-- Locks groups likewise, waiting for each unless p_wait is 0. Returns for each a row without a side, and then its
-- sides, each followed by its peer if that is here.
CREATE FUNCTION parley.lock_groups(p_ids uuid[], p_services integer[], p_wait integer)
RETURNS TABLE (locked uuid, e parley.side, signal_kind text) ${pinned} AS $$
DECLARE
    v_side parley.side_and_signal;
BEGIN
    IF p_wait = 0 THEN
        p_ids := parley.try_lock_groups(p_ids, p_services);
    ELSE
        FOR i IN 1 .. cardinality(p_ids) LOOP
            PERFORM FROM parley.lock_group(p_ids[i], p_services[i], NULL, p_wait);
        END LOOP;
    END IF;
    FOREACH locked IN ARRAY p_ids LOOP
        e := NULL;
        RETURN NEXT;
        FOR v_side IN SELECT * FROM parley.group_sides(locked) LOOP
            IF parley.keeps_snapshot() THEN
                PERFORM parley.require_current_side((v_side.e).handle);
            END IF;
            e := v_side.e;
            signal_kind := v_side.signal_kind;
            RETURN NEXT;
            RETURN QUERY SELECT locked, s.* FROM parley.signalled_side((v_side.e).far_handle) s;
        END LOOP;
    END LOOP;
END $$;

-- Returns the ids that are new, or whose window had ended.
CREATE FUNCTION parley.record_ids(p_ids uuid[], p_ends bigint[], p_now bigint, p_wait bigint)
RETURNS SETOF uuid ${pinned} AS $$
BEGIN
    PERFORM set_config('lock_timeout', p_wait::text, true);
    RETURN QUERY
        INSERT INTO parley.seen_id AS s SELECT * FROM unnest(p_ids, p_ends)
        ON CONFLICT (id) DO UPDATE SET expires_at = excluded.expires_at WHERE s.expires_at <= p_now
        RETURNING s.id;
END $$;

CREATE FUNCTION parley.delete_expired_ids(p_now bigint, p_max integer) RETURNS integer ${pinned} AS $$
DECLARE
    v_deleted integer;
BEGIN
    DELETE FROM parley.seen_id d WHERE d.id = ANY (ARRAY(
        SELECT s.id FROM parley.seen_id s WHERE s.expires_at <= p_now
        ORDER BY s.expires_at LIMIT p_max FOR UPDATE SKIP LOCKED));
    GET DIAGNOSTICS v_deleted = ROW_COUNT;
    RETURN v_deleted;
END $$;
