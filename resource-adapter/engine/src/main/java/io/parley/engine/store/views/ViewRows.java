package io.parley.engine.store.views;

import io.parley.MessageTypes;
import io.parley.engine.model.ServerReport;
import io.parley.engine.model.view.CatalogViews;
import io.parley.engine.store.browse.QueueContents;
import java.util.Locale;

/** The tables that each SQL view finds its rows in. They have the columns that its definition names as stored. */
record ViewRows(ViewDialect dialect) {
    private static final String SERVICE_NAME =
            "(SELECT d.name FROM parley.def_service d WHERE d.id = e.service_id) AS service_name";

    String runningServers() {
        return "SELECT id, name FROM parley.server WHERE seen_at > " + dialect.now() + " - "
                + ServerReport.SILENCE_MILLIS;
    }

    String of(String view) {
        return switch (view) {
            case "databases" -> "(SELECT b.*, '" + CatalogViews.DATABASE_NAME + "' AS name FROM parley.broker b)";
            case "service_queues" ->
                String.format(Locale.ROOT, """
                    (SELECT q.*, SUBSTR(q.execute_as, 2, %s(q.execute_as) - 2) AS execute_as_user
                     FROM parley.def_queue q)""", dialect.words().length());
            case "services", "service_queue_usages" -> """
                    (SELECT s.*, q.id AS queue_id FROM parley.def_service s
                     LEFT JOIN parley.def_queue q
                         ON LOWER(q.schema_name) = LOWER(s.queue_schema) AND LOWER(q.name) = LOWER(s.queue_name))""";
            case "service_contracts" -> "parley.def_contract";
            case "service_message_types" -> "parley.def_message_type";
            case "conversation_priorities" -> "parley.def_priority";
            case "service_contract_usages" -> "parley.def_service_contract";
            case "service_contract_message_usages" -> "parley.def_contract_message";
            case "message_type_xml_schema_collection_usages" ->
                "(SELECT * FROM parley.def_message_type WHERE schema_collection IS NOT NULL)";
            case "routes" -> "parley.def_route";
            case "remote_service_bindings" -> "parley.def_binding";
            case "service_broker_endpoints" -> "parley.def_endpoint";
            case "conversation_endpoints" -> sides();
            case "conversation_groups" -> "parley.conversation_group";
            case "queue_messages" -> messages();
            case "transmission_queue" -> String.format(Locale.ROOT, """
                    (SELECT t.*, s.status, e.far_service, e.far_broker, e.contract_name, e.priority, e.group_key, %s
                     FROM parley.transmission t
                     JOIN parley.transmission_status s ON s.handle = t.handle
                     JOIN parley.side e ON e.handle = t.handle)""", SERVICE_NAME);
            case "schedules" ->
                "(SELECT s.*, t.next_due, t.last_due FROM parley.def_schedule s JOIN parley.schedule_times t ON t.id = s.id)";
            case "scheduled_messages" -> "parley.scheduled_message";
            case "topics" -> """
                    (SELECT t.*, (SELECT COUNT(*) FROM parley.topic_message m WHERE m.topic_id = t.id) AS kept_messages
                     FROM parley.def_topic t)""";
            case "subscriptions" -> """
                    (SELECT s.*, c.id IS NOT NULL AS is_catching_up,
                            (SELECT COUNT(*) FROM parley.topic_message m
                             WHERE m.topic_id = c.topic_id AND m.sequence_number < c.end_number AND m.enqueued_at >= c.since
                                 AND (m.sequence_number > c.reached_number
                                      OR (m.sequence_number = c.reached_number AND m.item > c.reached_item)))
                            + (SELECT COUNT(*) FROM parley.deferred_message d
                               WHERE d.topic_id = t.id AND d.to_service = s.service_name) AS lag_messages
                     FROM parley.def_subscription s JOIN parley.def_topic t ON LOWER(t.name) = LOWER(s.topic_name)
                     LEFT JOIN parley.catch_up c ON c.id = s.id)""";
            case "dead_letters" -> "parley.dead_letter";
            case "dm_broker_activated_tasks" -> reported("parley.server_task");
            case "dm_broker_queue_monitors" -> reported("""
                    (SELECT q.*, q.queue_id IN (SELECT n.queue_id FROM parley.queue_monitor n) AS notified,
                            q.queue_id IN (SELECT t.queue_id FROM parley.server_task t WHERE t.server_id = q.server_id)
                                AS has_task
                     FROM parley.server_queue q)""");
            case "dm_broker_connections" -> reported("parley.server_connection");
            case "dm_broker_forwarded_messages" -> reported("parley.server_forwarded");
            default -> throw new IllegalArgumentException("No table holds the rows of the view " + view + ".");
        };
    }

    private String sides() {
        return String.format(Locale.ROOT, """
                (SELECT e.*, (SELECT MIN(m.not_before) FROM parley.message m
                              WHERE m.handle = e.handle AND m.place < 0
                                AND m.type_name = '%s' AND m.not_before > %s) AS timer
                 FROM parley.side_state e)""", MessageTypes.DIALOG_TIMER, dialect.now());
    }

    private String messages() {
        return String.format(
                Locale.ROOT,
                """
                (SELECT m.*, e.handle, e.priority, e.group_id, e.group_key, e.service_id, e.contract_name, %s,
                        (SELECT MIN(t.validation) FROM parley.def_message_type t WHERE t.name = m.type_name)
                            AS validation,
                        (SELECT CASE WHEN LOWER(q.schema_name) = 'dbo' THEN q.name
                                     ELSE %s END
                         FROM parley.def_queue q WHERE q.id = e.queue_id) AS queue_name
                 FROM (SELECT CASE WHEN not_before > %s THEN 'DELAYED' ELSE 'READY' END AS status,
                              attempts + 1 AS attempt, handle AS side, arrival, sequence_number, enqueued_at,
                              not_before, type_name, message_key, headers, body_length, body_id, body
                       FROM parley.message m WHERE %s
                       UNION ALL
                       SELECT CASE WHEN was_sent THEN 'RETAINED_SENT' ELSE 'RETAINED_RECEIVED' END AS status,
                              1 AS attempt, handle AS side, arrival, sequence_number, enqueued_at,
                              not_before, type_name, message_key, headers, body_length, body_id, body
                       FROM parley.retained) m
                 JOIN parley.side e ON e.handle = m.side
                 WHERE e.group_id IS NOT NULL)""",
                SERVICE_NAME,
                String.format(Locale.ROOT, dialect.words().joining(), "q.schema_name", "'.'", "q.name"),
                dialect.now(),
                QueueContents.HAS_ARRIVED.replace("?", dialect.now()));
    }

    private static String reported(String items) {
        return "(SELECT i.*, s.name AS server_name FROM " + items
                + " i JOIN parley.running_server s ON s.id = i.server_id)";
    }
}
