-- Drops the functions and types of version 1, detaches its views from the tables, and gives the tables today's names.

CREATE FUNCTION parley.refuse_while_migrating() RETURNS boolean LANGUAGE plpgsql STABLE AS $$
BEGIN
    RAISE object_not_in_prerequisite_state USING MESSAGE = 'The migration of Parley''s schema has not finished.';
END $$;

-- Users' views and grants depend on these views. So each keeps its columns, and refuses queries until it is replaced.
DO $$
DECLARE
    v_view regclass;
BEGIN
    FOREACH v_view IN ARRAY ARRAY[
        'parley.databases', 'parley.service_queues', 'parley.services', 'parley.service_queue_usages',
        'parley.service_contracts', 'parley.service_contract_usages', 'parley.service_contract_message_usages',
        'parley.service_message_types', 'parley.message_type_xml_schema_collection_usages',
        'parley.conversation_priorities', 'parley.routes', 'parley.remote_service_bindings',
        'parley.service_broker_endpoints', 'parley.conversation_endpoints', 'parley.conversation_groups',
        'parley.queue_messages', 'parley.transmission_queue', 'parley.dead_letters', 'parley.running_server',
        'parley.dm_broker_activated_tasks', 'parley.dm_broker_queue_monitors', 'parley.dm_broker_connections',
        'parley.dm_broker_forwarded_messages']::regclass[]
    LOOP
        EXECUTE format('CREATE OR REPLACE VIEW %s AS SELECT %s WHERE parley.refuse_while_migrating()', v_view, (
            SELECT string_agg(format('NULL::%s AS %I', format_type(atttypid, atttypmod), attname), ', ' ORDER BY attnum)
            FROM pg_attribute WHERE attrelid = v_view));
    END LOOP;
END $$;

DROP VIEW parley.endpoint_state;

DROP FUNCTION
    parley.keeps_snapshot, parley.require_current_definitions, parley.require_current_side,
    parley.drop_vacated_groups, parley.enter, parley.exclude_others, parley.lock_name, parley.try_lock_any,
    parley.side_of, parley.find_endpoint, parley.group_endpoints, parley.holdings, parley.lock_endpoint,
    parley.lock_group, parley.drop_group_if_empty, parley.set_standing, parley.set_counters, parley.delete_endpoint,
    parley.front, parley.pin_or_mark, parley.announce, parley.lock_and_append, parley.take_back, parley.mark,
    parley.settle, parley.remove_messages, parley.inbox, parley.ripen, parley.ripen_own, parley.survey,
    parley.read_group, parley.leads_somewhere, parley.claim, parley.claim_or_nothing, parley.claim_group,
    parley.try_lock_groups, parley.lock_groups, parley.record_ids, parley.delete_expired_ids, parley.depths,
    parley.longest_waiting;

DROP TYPE parley.side, parley.locked_side, parley.found;

ALTER TABLE parley.endpoint RENAME TO side;
ALTER TABLE parley.endpoint_signal RENAME TO side_signal;
ALTER TABLE parley.def_listener RENAME TO def_endpoint;

-- Constraints are named after their tables. From PostgreSQL 18 on, each NOT NULL is one too.
DO $$
DECLARE
    v record;
BEGIN
    FOR v IN SELECT conrelid::regclass AS owner, conname, relname || substring(conname FROM length(old) + 1) AS wanted
        FROM (VALUES ('endpoint', 'parley.side'::regclass), ('endpoint_signal', 'parley.side_signal'),
                     ('def_listener', 'parley.def_endpoint')) t (old, id)
        JOIN pg_class c ON c.oid = t.id JOIN pg_constraint ON conrelid = t.id AND starts_with(conname, old)
    LOOP
        EXECUTE format('ALTER TABLE %s RENAME CONSTRAINT %I TO %I', v.owner, v.conname, v.wanted);
    END LOOP;
END $$;

-- These come before the columns that the script for all databases adds, as they do in a new schema.
ALTER TABLE parley.side ADD COLUMN send_sequence BIGINT DEFAULT 0 NOT NULL;
ALTER TABLE parley.side ADD COLUMN receive_sequence BIGINT DEFAULT 0 NOT NULL;
ALTER TABLE parley.side ADD COLUMN out_of_band BIGINT DEFAULT 0 NOT NULL;
