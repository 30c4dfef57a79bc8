package io.parley.engine.store;

import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Expands the short forms that the views' scripts use, some of which differ between the databases. */
final class ViewMacros {
    private static final Pattern MACRO = Pattern.compile(
            "\\$\\{(or-replace|now|no-time|time|body|principal|id|id-any-case)(?::([a-z_]+(?=:)))?(?::([^}]+))?}");

    private static final String ID_IN_ANY_CASE =
            "(SELECT MIN(x.id) FROM parley.def_%2$s x WHERE LOWER(x.name) = LOWER(%1$s))";

    private ViewMacros() {}

    static String expand(SchemaDialect dialect, String sql) {
        return MACRO.matcher(sql)
                .replaceAll(found -> Matcher.quoteReplacement(
                        String.format(Locale.ROOT, template(dialect, found.group(1)), found.group(3), found.group(2))));
    }

    private static String template(SchemaDialect dialect, String macro) {
        return switch (macro) {
            case "id" -> "(SELECT MIN(x.id) FROM parley.def_%2$s x WHERE x.name = %1$s)";
            case "id-any-case" -> ID_IN_ANY_CASE;
            case "principal" ->
                "CASE WHEN %1$s IS NULL OR LOWER(%1$s) = 'dbo' THEN 1 ELSE " + ID_IN_ANY_CASE.replace("%2$s", "user")
                        + " END";
            default -> Objects.requireNonNull(dialect.viewMacros().get(macro), macro);
        };
    }
}
