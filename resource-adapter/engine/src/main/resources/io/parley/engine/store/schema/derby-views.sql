-- What the views need on Derby.

CREATE FUNCTION parley.now_millis() RETURNS BIGINT
LANGUAGE JAVA PARAMETER STYLE JAVA NO SQL EXTERNAL NAME 'java.lang.System.currentTimeMillis';
