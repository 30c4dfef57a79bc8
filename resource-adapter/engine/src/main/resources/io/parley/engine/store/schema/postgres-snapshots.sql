-- For transactions at REPEATABLE READ or SERIALIZABLE, which do not see what was committed after their first statement.
-- What they build on must not have changed since, and they delete nothing on the grounds that they see no use for it.

CREATE FUNCTION parley.keeps_snapshot() RETURNS boolean LANGUAGE sql STABLE AS $$
    SELECT current_setting('transaction_isolation') NOT LIKE 'read %'
$$;

-- Locking a row that has changed since the snapshot raises a serialization failure. The lock itself is not wanted.
CREATE FUNCTION parley.require_current_definitions() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM FROM parley.broker FOR SHARE SKIP LOCKED;
    RAISE SQLSTATE 'PY001';
EXCEPTION WHEN SQLSTATE 'PY001' THEN
    NULL;
END $$;

-- The same for a side whose group this transaction holds. Every change of a side changes this row.
CREATE FUNCTION parley.require_current_side(p_handle uuid) RETURNS void ${pinned} AS $$
BEGIN
    PERFORM FROM parley.side e WHERE e.handle = p_handle ORDER BY e.era DESC LIMIT 1 FOR SHARE;
END $$;

-- Drops the vacated groups that are empty, and returns how many it has dealt with.
CREATE FUNCTION parley.drop_vacated_groups(p_max integer) RETURNS integer ${pinned} AS $$
DECLARE
    v record;
    v_done integer := 0;
BEGIN
    FOR v IN SELECT n.ctid, n.id FROM parley.vacated_group n LIMIT p_max FOR UPDATE SKIP LOCKED LOOP
        IF EXISTS (SELECT FROM parley.conversation_group g WHERE g.id = v.id)
                AND NOT EXISTS (SELECT FROM parley.side p WHERE p.group_id = v.id) THEN
            PERFORM FROM parley.conversation_group g WHERE g.id = v.id FOR NO KEY UPDATE SKIP LOCKED;
            CONTINUE WHEN NOT FOUND;
            PERFORM parley.drop_group_if_empty(v.id);
        END IF;
        DELETE FROM parley.vacated_group n WHERE n.ctid = v.ctid;
        v_done := v_done + 1;
    END LOOP;
    RETURN v_done;
END $$;
