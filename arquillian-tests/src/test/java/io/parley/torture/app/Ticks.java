package io.parley.torture.app;

import io.parley.BrokerAdmin;
import java.sql.SQLException;
import java.time.Instant;

/** The messages of the schedule. No application sends them, so the books expect one for each minute that it ran. */
final class Ticks {
    private static final String STREAM = Names.stream("ticks", Names.SITE + "/Grouped");

    private Ticks() {}

    static Books.Handled entry(Instant due) {
        return new Books.Handled(STREAM, new Letter(due.getEpochSecond() / 60, 0));
    }

    static void stop(BrokerAdmin admin) {
        admin.execute("ALTER SCHEDULE Ticks WITH STATUS = OFF");
    }

    /** Enters a send for each minute from the first that was handled to the last. */
    static void expect(Books books) throws SQLException {
        books.update("DELETE FROM torture_sent WHERE stream = ?", STREAM);
        var minutes = books.rows("SELECT batch FROM torture_handled WHERE stream = ?", STREAM).stream()
                .mapToLong(Long::parseLong)
                .summaryStatistics();
        for (long minute = minutes.getMin(); minute <= minutes.getMax(); minute++) {
            books.sent(STREAM, minute, 1);
        }
    }
}
