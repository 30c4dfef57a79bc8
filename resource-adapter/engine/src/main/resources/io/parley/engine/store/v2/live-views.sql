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
