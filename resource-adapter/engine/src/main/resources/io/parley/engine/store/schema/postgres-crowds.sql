-- For looking at queues that hold very many messages.

-- The end of a channel's dialog does not count. It is the last message of a side that has a peer, and whose
-- handle is a UUID of version 8.
CREATE FUNCTION parley.depths() RETURNS TABLE (queue integer, messages bigint)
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

-- The sides whose markers are no later than p_arrival, and the next p_more of each priority and of those asleep.
CREATE FUNCTION parley.longest_waiting(p_queue integer, p_arrival bigint, p_more integer)
RETURNS SETOF uuid ${pinned} AS $$
BEGIN
    RETURN QUERY
    SELECT k.handle FROM generate_series(-10, -1) u, LATERAL (
        SELECT r.handle FROM parley.marker r
        WHERE r.due = 0 AND r.queue_id = p_queue AND r.urgency = u AND r.arrival <= p_arrival
        UNION ALL
        (SELECT r.handle FROM parley.marker r
         WHERE r.due = 0 AND r.queue_id = p_queue AND r.urgency = u AND r.arrival > p_arrival
         ORDER BY r.arrival LIMIT p_more)) k;
    RETURN QUERY
    WITH asleep AS MATERIALIZED (
        SELECT s.handle, s.arrival FROM parley.marker s WHERE s.due > 0 AND s.queue_id = p_queue AND s.covers_later)
    SELECT a.handle FROM asleep a WHERE a.arrival <= p_arrival
    UNION ALL
    (SELECT a.handle FROM asleep a WHERE a.arrival > p_arrival ORDER BY a.arrival LIMIT p_more);
END $$;
