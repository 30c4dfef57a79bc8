-- Service Broker's catalog views, for any SQL client. The shell works out the same from the definitions in memory,
-- since it must also show those of a script that has not been applied; a test holds the two equal.

CREATE ${or-replace} VIEW parley.databases AS
SELECT 'parley' AS name, 5 AS database_id, broker_id AS service_broker_guid, enabled AS is_broker_enabled,
       honor_priority AS is_broker_priority_honored, honor_priority AS is_honor_broker_priority_on,
       true AS is_trustworthy_on
FROM parley.broker;

CREATE ${or-replace} VIEW parley.service_queues AS
SELECT q.name, q.id AS object_id, CAST(NULL AS INTEGER) AS principal_id, q.schema_name, 0 AS parent_object_id,
       'SQ' AS type, 'SERVICE_QUEUE' AS type_desc, q.id < 65536 AS is_ms_shipped,
       COALESCE(q.max_readers, 0) AS max_readers, q.procedure_name AS activation_procedure,
       CASE WHEN q.execute_as = 'OWNER' THEN -2 WHEN q.execute_as = 'SELF' OR LOWER(q.execute_as) = '''dbo''' THEN 1
            ELSE (SELECT MIN(u.id) FROM parley.def_user u WHERE LOWER('''' || u.name || '''') = LOWER(q.execute_as))
       END AS execute_as_principal_id,
       q.has_activation AND q.activation_enabled AS is_activation_enabled,
       q.enabled AS is_receive_enabled, q.enabled AS is_enqueue_enabled, q.retention AS is_retention_enabled,
       q.poison_enabled AS is_poison_message_handling_enabled
FROM parley.def_queue q;

CREATE ${or-replace} VIEW parley.services AS
SELECT s.name, s.id AS service_id, ${principal:s.owner_name} AS principal_id, q.id AS service_queue_id
FROM parley.def_service s
JOIN parley.def_queue q ON LOWER(q.schema_name) = LOWER(s.queue_schema) AND LOWER(q.name) = LOWER(s.queue_name);

CREATE ${or-replace} VIEW parley.service_queue_usages AS SELECT service_id, service_queue_id FROM parley.services;

CREATE ${or-replace} VIEW parley.service_contracts AS
SELECT c.name, c.id AS service_contract_id, ${principal:c.owner_name} AS principal_id FROM parley.def_contract c;

CREATE ${or-replace} VIEW parley.service_contract_usages AS
SELECT u.id AS service_id, ${id:contract:u.contract_name} AS service_contract_id FROM parley.def_service_contract u;

CREATE ${or-replace} VIEW parley.service_contract_message_usages AS
SELECT u.id AS service_contract_id, ${id:message_type:u.message_type} AS message_type_id,
       u.sent_by <> 'TARGET' AS is_sent_by_initiator, u.sent_by <> 'INITIATOR' AS is_sent_by_target
FROM parley.def_contract_message u;

CREATE ${or-replace} VIEW parley.service_message_types AS
SELECT t.name, t.id AS message_type_id, ${principal:t.owner_name} AS principal_id,
       CASE t.validation WHEN 'NONE' THEN 'N' WHEN 'EMPTY' THEN 'E' ELSE 'X' END AS validation,
       CASE WHEN t.validation IN ('NONE', 'EMPTY') THEN t.validation ELSE 'XML' END AS validation_desc,
       ${id-any-case:schema_collection:t.schema_collection} AS xml_collection_id
FROM parley.def_message_type t;

CREATE ${or-replace} VIEW parley.message_type_xml_schema_collection_usages AS
SELECT t.id AS message_type_id, c.id AS xml_collection_id
FROM parley.def_message_type t JOIN parley.def_schema_collection c ON LOWER(c.name) = LOWER(t.schema_collection);

CREATE ${or-replace} VIEW parley.conversation_priorities AS
SELECT p.name, p.id AS priority_id, ${id:contract:p.contract_name} AS service_contract_id,
       ${id:service:p.local_service} AS local_service_id, p.remote_service AS remote_service_name,
       p.priority_level AS priority
FROM parley.def_priority p;

CREATE ${or-replace} VIEW parley.routes AS
SELECT r.name, r.id AS route_id, ${principal:r.owner_name} AS principal_id, r.service_name AS remote_service_name,
       r.broker_instance, ${time:r.expires_at} AS lifetime, r.address, r.mirror_address
FROM parley.def_route r;

CREATE ${or-replace} VIEW parley.remote_service_bindings AS
SELECT b.name, b.id AS remote_service_binding_id, ${principal:b.owner_name} AS principal_id,
       b.service_name AS remote_service_name, 0 AS service_contract_id,
       ${principal:b.user_name} AS remote_principal_id, b.anonymous AS is_anonymous_on
FROM parley.def_binding b;

CREATE ${or-replace} VIEW parley.service_broker_endpoints AS
SELECT l.name, l.id AS endpoint_id, ${principal:l.owner_name} AS principal_id, 2 AS protocol, 'TCP' AS protocol_desc,
       3 AS type, 'SERVICE_BROKER' AS type_desc,
       CASE l.state WHEN 'STARTED' THEN 0 WHEN 'STOPPED' THEN 1 ELSE 2 END AS state, l.state AS state_desc,
       l.forwarding AS is_message_forwarding_enabled, l.forward_size AS message_forwarding_size,
       CASE WHEN l.certificate_name IS NULL THEN 3 ELSE 4 END AS connection_auth,
       TRIM(CASE WHEN l.certificate_name IS NULL THEN 'NEGOTIATE' ELSE 'CERTIFICATE' END) AS connection_auth_desc,
       ${id-any-case:certificate:l.certificate_name} AS certificate_id,
       CASE l.encryption WHEN 'DISABLED' THEN 0 WHEN 'REQUIRED' THEN 2 ELSE 4 END AS encryption_algorithm,
       TRIM(CASE l.encryption WHEN 'DISABLED' THEN 'NONE' WHEN 'REQUIRED' THEN 'AES' ELSE 'NONE, AES' END)
           AS encryption_algorithm_desc
FROM parley.def_listener l;
