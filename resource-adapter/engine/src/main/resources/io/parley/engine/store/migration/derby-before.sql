-- Drops the views and the function of version 1, and gives the tables today's names.

DROP VIEW parley.dm_broker_forwarded_messages;
DROP VIEW parley.dm_broker_connections;
DROP VIEW parley.dm_broker_queue_monitors;
DROP VIEW parley.dm_broker_activated_tasks;
DROP VIEW parley.running_server;
DROP VIEW parley.dead_letters;
DROP VIEW parley.transmission_queue;
DROP VIEW parley.queue_messages;
DROP VIEW parley.conversation_groups;
DROP VIEW parley.conversation_endpoints;
DROP VIEW parley.service_broker_endpoints;
DROP VIEW parley.remote_service_bindings;
DROP VIEW parley.routes;
DROP VIEW parley.conversation_priorities;
DROP VIEW parley.message_type_xml_schema_collection_usages;
DROP VIEW parley.service_message_types;
DROP VIEW parley.service_contract_message_usages;
DROP VIEW parley.service_contract_usages;
DROP VIEW parley.service_contracts;
DROP VIEW parley.service_queue_usages;
DROP VIEW parley.services;
DROP VIEW parley.service_queues;
DROP VIEW parley.databases;
DROP VIEW parley.endpoint_state;
DROP FUNCTION parley.now_millis;

RENAME TABLE parley.endpoint TO side;
RENAME TABLE parley.endpoint_signal TO side_signal;
RENAME TABLE parley.def_listener TO def_endpoint;

-- Derby cannot rename a constraint, or an index outside the current schema.
ALTER TABLE parley.side DROP CONSTRAINT parley.endpoint_pk;
ALTER TABLE parley.side ADD CONSTRAINT side_pk PRIMARY KEY (handle);
DROP INDEX parley.endpoint_by_group;
CREATE INDEX side_by_group ON parley.side (group_id, conversation_id);
