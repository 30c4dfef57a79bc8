-- A procedure gives one round trip. These read by SELECT INTO alone, since a query within SET or IF locks what it reads.
-- A p_witness of 0 means that the transaction has its witness.

-- Takes one lock within p_seconds, which may be 0, and passes the gate before any but a name's.
CREATE PROCEDURE parley.acquire(
    p_lock VARCHAR(16), p_id ${uuid}, p_service INTEGER, p_key VARCHAR(256), p_seconds INTEGER, p_gate_seconds INTEGER,
    p_lowered BOOLEAN, p_witness BIGINT) SQL SECURITY INVOKER BEGIN $$
    DECLARE v_usual INTEGER DEFAULT @@innodb_lock_wait_timeout;
    DECLARE v_plain BOOLEAN DEFAULT p_lowered OR ${isolation} = 'READ-COMMITTED';
    DECLARE v_gate_last BOOLEAN DEFAULT v_plain AND p_lock = 'GROUP' AND p_seconds = 0;
    DECLARE v_changes, v_members, v_found, v_passed, v_granted BIGINT;
    DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN SET innodb_lock_wait_timeout = v_usual; RESIGNAL; END;
    attempt: BEGIN
        DECLARE EXIT HANDLER FOR 1205, 3572 BEGIN END;
        SET innodb_lock_wait_timeout = p_gate_seconds;
        -- A try for a group that is busy must not keep the gate. InnoDB lets go of a row that does not match.
        IF v_gate_last THEN SELECT 1 INTO v_found FROM parley.gate WHERE changes < 0 ${shared};
        ELSEIF p_lock NOT IN ('NAME', 'WHOLE_GATE') THEN SELECT changes INTO v_changes FROM parley.gate WHERE id = 1 ${shared}; END IF;
        -- MariaDB takes 0 for no wait. MySQL, which alone runs these comments, needs NOWAIT. Unlike SKIP LOCKED, either
        -- tells a missing row from one that is being inserted.
        SET v_passed = true, innodb_lock_wait_timeout = p_seconds /*!80000 + (p_seconds = 0) */;
        CASE
            -- With a kept snapshot, a read that finds no row would lock the gap where it could be.
            WHEN NOT v_plain THEN IF p_seconds = 0 THEN LEAVE attempt; END IF;
            -- So would an insert that has waited for another, if that rolls back. These reads wait in its place.
            WHEN p_lock = 'SEEN_ID' THEN SELECT 1 INTO v_found FROM parley.seen_id WHERE id = p_id FOR UPDATE;
            WHEN p_seconds > 0 AND p_lock = 'NEW_GROUP' THEN SELECT 1 INTO v_found FROM parley.conversation_group WHERE id = p_id FOR UPDATE;
            WHEN p_seconds > 0 THEN BEGIN END;
            WHEN p_lock = 'NAME' THEN SELECT 1 INTO v_found FROM parley.named_lock WHERE id = p_id FOR UPDATE /*!80000 NOWAIT */;
            WHEN p_lock = 'SIDE' THEN SELECT 1 INTO v_found FROM parley.side WHERE handle = p_id FOR UPDATE /*!80000 NOWAIT */;
            ELSE SELECT 1 INTO v_found FROM parley.conversation_group WHERE id = p_id FOR UPDATE /*!80000 NOWAIT */;
        END CASE;
        CASE IF(v_found, '', p_lock)
            WHEN 'WHOLE_GATE' THEN
                UPDATE parley.gate SET changes = changes + 1 WHERE id = 1;
                UPDATE parley.broker SET gate_changes = gate_changes + 1 WHERE id = 1;
                -- MariaDB lets go of the gate at XA PREPARE, but not of a witness, even a deleted one.
                SELECT COUNT(*) INTO v_found FROM parley.witness FOR UPDATE;
            WHEN 'NAME' THEN INSERT INTO parley.named_lock VALUES (p_id) ON DUPLICATE KEY UPDATE id = id;
            WHEN 'SEEN_ID' THEN INSERT INTO parley.seen_id VALUES (p_id, 0) ON DUPLICATE KEY UPDATE id = id;
            WHEN 'SIDE' THEN SELECT 1 INTO v_found FROM parley.side WHERE handle = p_id FOR UPDATE;
            WHEN 'NEW_GROUP' THEN INSERT INTO parley.conversation_group VALUES (p_id, p_service, p_key, 0) ON DUPLICATE KEY UPDATE id = id;
            ELSE BEGIN END;
        END CASE;
        IF p_lock IN ('GROUP', 'NEW_GROUP') THEN
            SELECT members, service_id, group_key INTO v_members, p_service, p_key FROM parley.conversation_group WHERE id = p_id FOR UPDATE;
        END IF;
        SET v_passed = false, innodb_lock_wait_timeout = p_gate_seconds;
        IF v_gate_last THEN SELECT changes INTO v_changes FROM parley.gate WHERE id = 1 ${shared}; END IF;
        IF p_witness <> 0 THEN INSERT INTO parley.witness VALUES (p_witness); END IF;
        SET v_passed = true, v_granted = true;
    END;
    SET innodb_lock_wait_timeout = v_usual;
    SELECT b.catalog_version, ${isolation}, IF(b.gate_changes <> v_changes, 'OLD_SNAPSHOT', IF(v_passed, '', 'GATE_SHUT')), v_granted,
           v_members, v_members IS NOT NULL, p_id, p_service, p_key FROM (SELECT 1) one LEFT JOIN parley.broker b ON b.id = 1;
END $$;

-- Sends a message, provided that the sides and the definitions are as the engine saw them when it applied its rules.
-- Each lock has a statement of its own, since a planner may run a locking subquery whether or not the row matches.
CREATE PROCEDURE parley.send(
    p_witness BIGINT, p_far ${uuid}, p_handle ${uuid}, p_group ${uuid}, p_state VARCHAR(24), p_transmitting BOOLEAN,
    p_far_group ${uuid}, p_queue INTEGER, p_priority INTEGER, p_version BIGINT, p_now BIGINT, p_type VARCHAR(128),
    p_key VARCHAR(256), p_headers VARCHAR(32000), p_content_type VARCHAR(256), p_charset VARCHAR(64), p_length BIGINT,
    p_body ${bytes}) SQL SECURITY INVOKER work: BEGIN $$
    DECLARE v_revision, v_changes, v_open, v_held, v_place, v_arrival BIGINT;
    SELECT e.revision, b.gate_changes, e.send_sequence, ${arrival} INTO v_revision, v_changes, v_place, v_arrival
    FROM parley.broker b, parley.side f, parley.side e LEFT JOIN parley.side_signal s ON s.handle = p_handle
    WHERE ${isolation} = 'READ-COMMITTED' AND b.id = 1 AND b.catalog_version = p_version AND s.kind IS NULL
        AND e.handle = p_handle AND e.group_id = p_group AND e.state = p_state AND e.transmitting = p_transmitting
        AND f.handle = p_far AND f.group_id = p_far_group AND f.queue_id = p_queue AND f.far_is_local;
    IF v_revision IS NOT NULL THEN SELECT changes = v_changes INTO v_open FROM parley.gate WHERE id = 1 ${shared} SKIP LOCKED; END IF;
    IF v_open THEN SELECT true INTO v_held FROM parley.conversation_group WHERE id = p_group FOR UPDATE SKIP LOCKED; END IF;
    IF v_held IS NULL THEN SELECT 0 LIMIT 0; LEAVE work; END IF;
    UPDATE parley.side SET send_sequence = v_place + 1, revision = revision + 1
    WHERE handle = p_handle AND revision = v_revision;
    IF ROW_COUNT() = 0 THEN SELECT 0 LIMIT 0; LEAVE work; END IF;
    IF p_witness <> 0 THEN INSERT INTO parley.witness VALUES (p_witness); END IF;
    INSERT INTO parley.message (
        handle, place, arrival, queue_id, priority, attempts, held_until, has_failure, sequence_number, enqueued_at,
        not_before, type_name, message_key, headers, content_type, body_charset, body_length, body)
    VALUES (
        p_far, v_place, v_arrival, p_queue, p_priority, 0, 0, false, v_place, p_now,
        0, p_type, p_key, p_headers, p_content_type, p_charset, p_length, p_body);
    SELECT v_place, v_arrival;
END $$;

-- Returns a side's next message with what follows it, and deletes it, on the same terms.
CREATE PROCEDURE parley.take(
    p_witness BIGINT, p_handle ${uuid}, p_group ${uuid}, p_state VARCHAR(24), p_out_of_band BIGINT, p_place BIGINT,
    p_with_side BOOLEAN, p_queue INTEGER, p_version BIGINT, p_now BIGINT) SQL SECURITY INVOKER work: BEGIN $$
    DECLARE v_revision, v_changes, v_open, v_held BIGINT;
    SELECT e.revision, b.gate_changes INTO v_revision, v_changes FROM parley.broker b, parley.side e, parley.message m
    WHERE b.id = 1 AND b.catalog_version = p_version AND m.handle = p_handle AND m.place = p_place AND m.due <= p_now
        AND e.handle = p_handle AND e.receive_sequence = p_place AND e.group_id = p_group AND e.state = p_state
        AND e.queue_id = p_queue AND e.out_of_band = p_out_of_band AND e.plain_until > p_now;
    IF v_revision IS NOT NULL THEN SELECT changes = v_changes INTO v_open FROM parley.gate WHERE id = 1 ${shared} SKIP LOCKED; END IF;
    IF v_open THEN SELECT true INTO v_held FROM parley.conversation_group WHERE id = p_group FOR UPDATE SKIP LOCKED; END IF;
    IF v_held IS NULL THEN SELECT 0 LIMIT 0; LEAVE work; END IF;
    UPDATE parley.side SET receive_sequence = p_place + 1, revision = revision + 1
    WHERE handle = p_handle AND revision = v_revision;
    IF ROW_COUNT() = 0 THEN SELECT 0 LIMIT 0; LEAVE work; END IF;
    IF p_witness <> 0 THEN INSERT INTO parley.witness VALUES (p_witness); END IF;
    SELECT m.arrival, m.enqueued_at, m.not_before, m.type_name, m.message_key, m.headers, m.content_type, m.body_charset,
           m.body_length, m.body_id, m.body, COALESCE(n.place, x.place), COALESCE(n.due, x.due), COALESCE(n.arrival, x.arrival)
    FROM parley.message m LEFT JOIN parley.message n ON n.handle = p_handle AND n.place = p_place + 1
        LEFT JOIN parley.message x ON x.handle = p_handle AND x.place = -1
    WHERE m.handle = p_handle AND m.place = p_place;
    DELETE FROM parley.message WHERE handle = p_handle AND place = p_place;
    IF p_with_side THEN
        DELETE FROM parley.side WHERE handle = p_handle;
        UPDATE parley.conversation_group SET members = members - 1 WHERE id = p_group;
        DELETE FROM parley.conversation_group WHERE id = p_group AND members = 0;
    END IF;
END $$;

-- Deletes only the rows that it has seen: the delete of another would wait for its insert, or lock a gap.
CREATE PROCEDURE parley.delete_side(p_handle ${uuid}) SQL SECURITY INVOKER BEGIN $$
    DECLARE v_side, v_group, v_signal ${uuid};
    SELECT e.handle, e.group_id, s.handle INTO v_side, v_group, v_signal
    FROM (SELECT 1) one LEFT JOIN parley.side e ON e.handle = p_handle LEFT JOIN parley.side_signal s ON s.handle = p_handle;
    IF v_group IS NOT NULL THEN UPDATE parley.conversation_group SET members = members - 1 WHERE id = v_group; END IF;
    IF v_side IS NOT NULL THEN DELETE FROM parley.side WHERE handle = p_handle; END IF;
    IF v_signal IS NOT NULL THEN DELETE FROM parley.side_signal WHERE handle = p_handle; END IF;
END $$;

-- One at a time, since a delete of a range also waits for the row after it, which may be another dialog's.
CREATE PROCEDURE parley.delete_messages(p_handle ${uuid}, p_from BIGINT, p_to BIGINT) SQL SECURITY INVOKER BEGIN $$
    WHILE p_from <= p_to DO
        DELETE FROM parley.message WHERE handle = p_handle AND place = p_from;
        SET p_from = p_from + 1;
    END WHILE;
END $$;
