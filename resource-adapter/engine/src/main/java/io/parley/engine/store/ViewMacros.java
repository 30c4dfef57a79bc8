package io.parley.engine.store;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Expands the short forms that the views' scripts use, some of which differ between the databases. */
final class ViewMacros {
    private static final Pattern MACRO = Pattern.compile(
            "\\$\\{(or-replace|now|no-time|time|body|principal|id|id-any-case)(?::([a-z_]+(?=:)))?(?::([^}]+))?}");

    // Built from a date and a time of day, because Derby adds seconds in the JVM's time zone, summer time and all.
    private static final String DERBY_TIME =
            "{fn TIMESTAMPADD(SQL_TSI_FRAC_SECOND, CAST(MOD(%1$s, 1000) * 1000000 AS INTEGER),"
                    + " TIMESTAMP(DATE(CAST(%1$s / 86400000 + 1 AS INTEGER)), TIME({fn TIMESTAMPADD(SQL_TSI_SECOND,"
                    + " CAST(MOD(%1$s, 86400000) / 1000 AS INTEGER), TIMESTAMP('1970-01-01 00:00:00'))})))}";
    private static final String POSTGRES_BODY =
            "coalesce(nullif(%1$s.body, ''), (SELECT string_agg(k.content, '' ORDER BY k.chunk)"
                    + " FROM parley.body_chunk k WHERE k.body_id = %1$s.body_id))";
    private static final String ID_IN_ANY_CASE =
            "(SELECT MIN(x.id) FROM parley.def_%2$s x WHERE LOWER(x.name) = LOWER(%1$s))";

    private ViewMacros() {}

    static String expand(Database database, String sql) {
        return MACRO.matcher(sql)
                .replaceAll(found -> Matcher.quoteReplacement(String.format(
                        Locale.ROOT,
                        template(database == Database.DERBY, found.group(1)),
                        found.group(3),
                        found.group(2))));
    }

    private static String template(boolean derby, String macro) {
        return switch (macro) {
            case "or-replace" -> derby ? "" : "OR REPLACE";
            case "now" -> derby ? "parley.now_millis()" : "(extract(epoch FROM statement_timestamp()) * 1000)::bigint";
            case "no-time" -> derby ? "TIMESTAMP('1900-01-01 00:00:00')" : "TIMESTAMPTZ '1900-01-01 00:00:00Z'";
            case "time" -> derby ? DERBY_TIME : "to_timestamp(%1$s / 1000.0)";
            case "body" -> derby ? "%1$s.body" : POSTGRES_BODY;
            case "id" -> "(SELECT MIN(x.id) FROM parley.def_%2$s x WHERE x.name = %1$s)";
            case "id-any-case" -> ID_IN_ANY_CASE;
            default ->
                "CASE WHEN %1$s IS NULL OR LOWER(%1$s) = 'dbo' THEN 1 ELSE " + ID_IN_ANY_CASE.replace("%2$s", "user")
                        + " END";
        };
    }
}
