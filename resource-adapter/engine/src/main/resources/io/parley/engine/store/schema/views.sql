-- What the views need.

CREATE VIEW parley.side_state AS
SELECT e.*, (SELECT s.kind FROM parley.side_signal s WHERE s.handle = e.handle) AS signal_kind
FROM parley.side e;
