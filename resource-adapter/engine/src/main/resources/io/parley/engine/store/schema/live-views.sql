-- Views of dialogs, messages and running servers, for any SQL client. A test holds them equal to the shell's.

CREATE ${or-replace} VIEW parley.conversation_endpoints AS
SELECT e.handle AS conversation_handle, e.conversation_id, e.is_initiator,
       ${id:contract:e.contract_name} AS service_contract_id, e.group_id AS conversation_group_id, e.service_id,
       ${time:e.expires_at} AS lifetime,
       CASE e.state_now WHEN 'STARTED_OUTBOUND' THEN 'SO' WHEN 'STARTED_INBOUND' THEN 'SI' WHEN 'CONVERSING' THEN 'CO'
            WHEN 'DISCONNECTED_INBOUND' THEN 'DI' WHEN 'DISCONNECTED_OUTBOUND' THEN 'DO' WHEN 'ERROR' THEN 'ER'
            ELSE 'CD' END AS state,
       e.state_now AS state_desc, e.far_service, e.far_broker AS far_broker_instance,
       COALESCE((SELECT MIN(${time:m.not_before}) FROM parley.message m
                 WHERE m.handle = e.handle AND m.place < 0 AND m.not_before > ${now}
                   AND m.type_name = 'http://schemas.microsoft.com/SQL/ServiceBroker/DialogTimer'),
                ${no-time}) AS dialog_timer,
       e.send_sequence, e.receive_sequence, e.service_id < 65536 AS is_system, e.priority
FROM (SELECT s.*,
             CASE WHEN s.state IN ('CLOSED', 'DISCONNECTED_OUTBOUND', 'ERROR') THEN s.state
                  WHEN s.signal_kind = 'ENDED' THEN 'DISCONNECTED_INBOUND'
                  WHEN s.signal_kind IS NOT NULL OR s.expires_at <= ${now} THEN CAST('ERROR' AS VARCHAR(24))
                  ELSE s.state END AS state_now
      FROM parley.endpoint_state s) e;

CREATE ${or-replace} VIEW parley.conversation_groups AS
SELECT id AS conversation_group_id, service_id, service_id < 65536 AS is_system FROM parley.conversation_group;

-- A delayed message has status 2, and the end of a channel's dialog is left out.
CREATE ${or-replace} VIEW parley.queue_messages AS
SELECT m.status, e.priority, m.arrival AS queuing_order, e.group_id AS conversation_group_id,
       e.handle AS conversation_handle, m.sequence_number AS message_sequence_number,
       (SELECT s.name FROM parley.def_service s WHERE s.id = e.service_id) AS service_name, e.service_id,
       e.contract_name AS service_contract_name, ${id:contract:e.contract_name} AS service_contract_id,
       m.type_name AS message_type_name, ${id:message_type:m.type_name} AS message_type_id,
       (SELECT MIN(CASE t.validation WHEN 'NONE' THEN 'N' WHEN 'EMPTY' THEN 'E' ELSE 'X' END)
        FROM parley.def_message_type t WHERE t.name = m.type_name) AS validation,
       ${body:m} AS message_body, ${time:m.enqueued_at} AS message_enqueue_time,
       (SELECT CASE WHEN LOWER(q.schema_name) = 'dbo' THEN q.name ELSE q.schema_name || '.' || q.name END
        FROM parley.def_queue q WHERE q.id = e.queue_id) AS queue_name,
       m.body_length, m.headers, m.attempts + 1 AS attempt
FROM (SELECT CASE WHEN not_before > ${now} THEN 2 ELSE 1 END AS status, handle, arrival, attempts, sequence_number,
             enqueued_at, type_name, headers, body_length, body_id, body
      FROM parley.message WHERE (place >= 0 OR not_before <= ${now}) AND type_name <> 'urn:parley:CloseRequest'
      UNION ALL
      SELECT CASE WHEN was_sent THEN 3 ELSE 0 END AS status, handle, arrival, 0 AS attempts, sequence_number,
             enqueued_at, type_name, headers, body_length, body_id, body
      FROM parley.retained) m
JOIN parley.endpoint e ON e.handle = m.handle
WHERE e.group_id IS NOT NULL;

CREATE ${or-replace} VIEW parley.transmission_queue AS
SELECT e.handle AS conversation_handle, e.far_service AS to_service_name, e.far_broker AS to_broker_instance,
       (SELECT d.name FROM parley.def_service d WHERE d.id = e.service_id) AS from_service_name,
       e.contract_name AS service_contract_name, ${time:t.enqueued_at} AS enqueue_time,
       t.sequence_number AS message_sequence_number, t.type_name AS message_type_name,
       t.type_name = 'http://schemas.microsoft.com/SQL/ServiceBroker/Error' AS is_conversation_error,
       t.type_name IN ('http://schemas.microsoft.com/SQL/ServiceBroker/Error',
                       'http://schemas.microsoft.com/SQL/ServiceBroker/EndDialog') AS is_end_of_dialog,
       ${body:t} AS message_body, s.status AS transmission_status, e.priority
FROM parley.transmission t
JOIN parley.transmission_status s ON s.handle = t.handle
JOIN parley.endpoint e ON e.handle = t.handle;

CREATE ${or-replace} VIEW parley.dead_letters AS
SELECT d.id, d.queue_name, d.handle AS to_conversation_handle, d.from_service AS from_service_name,
       d.to_service AS to_service_name, d.contract_name AS service_contract_name,
       d.sequence_number AS message_sequence_number, d.type_name AS message_type_name, ${body:d} AS message_body,
       d.body_length, d.headers, d.attempts, ${time:d.failed_at} AS failure_time, d.reason, d.stack_trace
FROM parley.dead_letter d;

CREATE ${or-replace} VIEW parley.running_server AS SELECT id, name FROM parley.server WHERE seen_at > ${now} - 15000;

CREATE ${or-replace} VIEW parley.dm_broker_activated_tasks AS
SELECT t.thread_id AS spid, 5 AS database_id, t.queue_id, t.program AS procedure_name,
       CAST(NULL AS INTEGER) AS execute_as, ${time:t.started_at} AS start_time, s.name AS server_name
FROM parley.server_task t JOIN parley.running_server s ON s.id = t.server_id;

CREATE ${or-replace} VIEW parley.dm_broker_queue_monitors AS
SELECT 5 AS database_id, q.queue_id,
       TRIM(CASE WHEN q.queue_id IN (SELECT t.queue_id FROM parley.server_task t WHERE t.server_id = q.server_id)
                 THEN 'RECEIVES_OCCURRING'
                 WHEN q.queue_id IN (SELECT n.queue_id FROM parley.queue_monitor n) THEN 'NOTIFIED'
                 ELSE 'INACTIVE' END) AS state,
       ${time:NULLIF(q.empty_at, 0)} AS last_empty_rowset_time, ${time:NULLIF(q.activated_at, 0)} AS last_activated_time,
       q.waiting AS tasks_waiting, q.programs, s.name AS server_name
FROM parley.server_queue q JOIN parley.running_server s ON s.id = q.server_id;

CREATE ${or-replace} VIEW parley.dm_broker_connections AS
SELECT c.connection_id, 4 AS state, 'LOGGED_IN' AS state_desc, ${time:c.login_at} AS connect_time,
       ${time:c.login_at} AS login_time, ${time:c.active_at} AS last_activity_time,
       TRIM(CASE WHEN c.encrypted THEN 'CERTIFICATE' ELSE 'NONE' END) AS authentication_method,
       c.principals AS principal_name, c.is_accept, 12 AS login_state, 'ONLINE' AS login_state_desc,
       NULLIF(c.certificate_id, 0) AS peer_certificate_id,
       CASE WHEN c.encrypted THEN 2 ELSE 0 END AS encryption_algorithm,
       TRIM(CASE WHEN c.encrypted THEN 'AES' ELSE 'NONE' END) AS encryption_algorithm_desc,
       c.receive_held AS is_receive_flow_controlled, c.send_held AS is_send_flow_controlled,
       c.bytes_sent AS total_bytes_sent, c.bytes_received AS total_bytes_received,
       c.packets_sent AS total_fragments_sent, c.packets_received AS total_fragments_received,
       c.packets_sent AS total_sends, c.packets_received AS total_receives,
       c.peer AS peer_address, c.peer_broker AS peer_broker_instance, s.name AS server_name
FROM parley.server_connection c JOIN parley.running_server s ON s.id = c.server_id;

CREATE ${or-replace} VIEW parley.dm_broker_forwarded_messages AS
SELECT f.conversation_id, f.is_initiator, f.to_service AS to_service_name, f.from_service AS from_service_name,
       f.to_broker AS to_broker_instance, f.from_broker AS from_broker_instance,
       f.next_address AS adjacent_broker_address, f.sequence_number AS message_sequence_number,
       f.fragment AS message_fragment_number, f.hops_remaining, 1800 AS time_to_live,
       (${now} - f.sent_at) / 1000 AS time_consumed, s.name AS server_name
FROM parley.server_forwarded f JOIN parley.running_server s ON s.id = f.server_id;
