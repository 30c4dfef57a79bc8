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
}
