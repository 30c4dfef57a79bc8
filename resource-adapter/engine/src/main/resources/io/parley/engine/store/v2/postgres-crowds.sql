-- The end of a channel's dialog does not count. It is the last message of a side that has a peer, and whose
-- handle is a UUID of version 8.
CREATE OR REPLACE FUNCTION parley.depths() RETURNS TABLE (queue integer, messages bigint)
LANGUAGE sql SET jit = off AS $$
    SELECT e.queue_id,
           sum(m.messages - CASE WHEN e.far_broker IS NULL OR substr(m.handle::text, 15, 1) <> '8' THEN 0 ELSE (
               SELECT count(*) FROM parley.message c
               WHERE c.handle = m.handle AND c.place = m.last AND c.type_name = 'urn:parley:CloseRequest') END)::bigint
    FROM (SELECT handle, count(*) AS messages, max(place) AS last
          FROM parley.message WHERE place >= -1 GROUP BY handle) m
    JOIN parley.endpoint e ON e.handle = m.handle
    WHERE e.group_id IS NOT NULL GROUP BY e.queue_id
$$;
