-- What the views need on Derby.

CREATE FUNCTION parley.now_millis() RETURNS BIGINT
LANGUAGE JAVA PARAMETER STYLE JAVA NO SQL EXTERNAL NAME 'java.lang.System.currentTimeMillis';

CREATE VIEW parley.endpoint_state AS
SELECT e.*, (SELECT s.kind FROM parley.endpoint_signal s WHERE s.handle = e.handle) AS signal_kind
FROM parley.endpoint e;
