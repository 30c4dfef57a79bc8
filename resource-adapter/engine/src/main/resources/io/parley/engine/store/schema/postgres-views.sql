-- What the views need on PostgreSQL.

CREATE VIEW parley.endpoint_state AS
SELECT e.*, c.send_sequence, c.receive_sequence, c.out_of_band,
       (SELECT s.kind FROM parley.endpoint_signal s WHERE s.handle = e.handle) AS signal_kind
FROM parley.endpoint e
CROSS JOIN LATERAL (
    SELECT * FROM parley.endpoint_counter c WHERE c.handle = e.handle ORDER BY c.version DESC LIMIT 1) c;
