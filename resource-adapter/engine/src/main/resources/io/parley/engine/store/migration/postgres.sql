-- From version 1, on PostgreSQL.

ALTER TABLE parley.marker REPLICA IDENTITY FULL;
ALTER TABLE parley.vacated_group REPLICA IDENTITY FULL;
