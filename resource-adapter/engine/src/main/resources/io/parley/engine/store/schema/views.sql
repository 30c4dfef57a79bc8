-- What the views need.

CREATE VIEW parley.endpoint_state AS
SELECT e.*, (SELECT s.kind FROM parley.endpoint_signal s WHERE s.handle = e.handle) AS signal_kind
FROM parley.endpoint e;
