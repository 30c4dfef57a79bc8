package io.parley.engine.store.postgres;

import io.parley.engine.store.views.ViewDialect;

/** PostgreSQL's words for the views. */
final class PostgresViews implements ViewDialect {
    /** A migration keeps the views, since users' views and grants depend on them. */
    @Override
    public String createView() {
        return "CREATE OR REPLACE VIEW";
    }

    @Override
    public String now() {
        return "(extract(epoch FROM statement_timestamp()) * 1000)::bigint";
    }

    @Override
    public String time(String millis) {
        return "to_timestamp(" + millis + " / 1000.0)";
    }

    @Override
    public String timeLiteral(String utc) {
        return "TIMESTAMPTZ '" + utc + "Z'";
    }

    @Override
    public String varchar(int length) {
        return "varchar";
    }

    @Override
    public String wholeBody() {
        return "coalesce(nullif(r.body, ''), (SELECT string_agg(k.content, '' ORDER BY k.chunk)"
                + " FROM parley.body_chunk k WHERE k.body_id = r.body_id))";
    }

    /** An MD5 with a UUID's version and variant. */
    @Override
    public String messageId(String sent) {
        return "(SELECT (overlay(overlay(h PLACING '3' FROM 13) PLACING"
                + " translate(substr(h, 17, 1), '01234567cdef', '89ab89ab89ab') FROM 17))::uuid FROM md5((CASE WHEN "
                + sent + " THEN (SELECT p.far_handle FROM parley.side p WHERE p.handle = r.handle LIMIT 1)"
                + " ELSE r.handle END)::text || '/' || r.sequence_number) h)";
    }
}
