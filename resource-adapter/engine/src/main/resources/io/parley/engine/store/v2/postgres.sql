-- A publication that includes a table without a key stops all deletes from it, unless whole rows identify themselves.
ALTER TABLE parley.marker REPLICA IDENTITY FULL;
ALTER TABLE parley.vacated_group REPLICA IDENTITY FULL;
