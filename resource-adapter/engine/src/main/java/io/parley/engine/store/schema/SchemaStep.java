package io.parley.engine.store.schema;

import io.parley.engine.store.jdbc.DirectConnection;
import io.parley.engine.store.jdbc.Row;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One statement of a script. If it has the condition {@code ${page:TABLE:COLUMN}}, it is run for one range of that
 * table's handles after another, and the condition keeps the column within the range.
 */
record SchemaStep(String text) {
    private static final Pattern PAGE = Pattern.compile("\\$\\{page:(\\w+):([\\w.]+)}");
    private static final String ALWAYS = "1 = 1";

    /** The handles after one and up to another. The first page has no lower bound, and the last no upper one. */
    record Page(@Nullable UUID after, @Nullable UUID last) {
        private String condition(String column, List<Object> values) {
            var condition = new StringJoiner(" AND ", "(", ")").setEmptyValue(ALWAYS);
            if (after != null) {
                condition.add(column + " > ?");
                values.add(after);
            }
            if (last != null) {
                condition.add(column + " <= ?");
                values.add(last);
            }
            return condition.toString();
        }
    }

    /** The statement for all rows at once. */
    String whole() {
        return PAGE.matcher(text).replaceAll(ALWAYS);
    }

    String firstLine() {
        return whole().lines().findFirst().orElseThrow();
    }

    /** The page that follows a handle, if this step has pages. It has more rows where its last handle has. */
    Optional<Page> pageAfter(DirectConnection db, @Nullable UUID after, int rows) throws SQLException {
        Matcher page = PAGE.matcher(text);
        if (!page.find()) {
            return Optional.empty();
        }
        List<Object> values = new ArrayList<>();
        String query = "SELECT handle FROM parley." + page.group(1) + " WHERE "
                + new Page(after, null).condition("handle", values) + " ORDER BY handle OFFSET " + (rows - 1)
                + " ROWS FETCH FIRST 1 ROW ONLY";
        List<UUID> last = db.query(query, Row::uuid, values.toArray());
        return Optional.of(new Page(after, last.isEmpty() ? null : last.get(0)));
    }

    /** Returns the number of rows that it changed. */
    int run(DirectConnection db, Page page) throws SQLException {
        List<Object> values = new ArrayList<>();
        String statement = PAGE.matcher(text).replaceAll(found -> page.condition(found.group(2), values));
        return db.update(statement, values.toArray());
    }
}
