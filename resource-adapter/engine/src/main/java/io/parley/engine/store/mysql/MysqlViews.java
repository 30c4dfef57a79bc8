package io.parley.engine.store.mysql;

import io.parley.engine.model.Handles;
import io.parley.engine.store.views.ViewDialect;
import java.util.UUID;

/**
 * MySQL's and MariaDB's words for the views. A time is a DATETIME in UTC, which no session's zone changes.
 *
 * @param hasMd5 false for MySQL, where a view that used it would stop working with the upgrade to 9.6
 */
record MysqlViews(boolean hasMd5) implements ViewDialect {
    @Override
    public String now() {
        return "(TIMESTAMPDIFF(MICROSECOND, '1970-01-01', UTC_TIMESTAMP(3)) DIV 1000)";
    }

    @Override
    public String time(String millis) {
        return "TIMESTAMPADD(MICROSECOND, " + millis + " * 1000, TIMESTAMP '1970-01-01 00:00:00')";
    }

    @Override
    public String varchar(int length) {
        return "CHAR(" + length + ")";
    }

    @Override
    public Words words() {
        return new Words("SIGNED", "DIV", "CHAR_LENGTH", "CONCAT(%s, %s, %s)");
    }

    /** An MD5 with a UUID's version and variant. */
    @Override
    public String messageId(String sent) {
        if (!hasMd5) {
            return "CAST(NULL AS BINARY(16))";
        }
        UUID toPeer = Handles.peer(Handles.FIRST);
        String receiver = "LOWER(IF(" + sent + ", CONCAT(" + flipped(1, toPeer.getMostSignificantBits()) + ", "
                + flipped(17, toPeer.getLeastSignificantBits()) + "), HEX(r.handle)))";
        for (int dash : new int[] {9, 14, 19, 24}) {
            receiver = "INSERT(" + receiver + ", " + dash + ", 0, '-')";
        }
        String hash = "MD5(CONCAT(" + receiver + ", '/', r.sequence_number))";
        String variant = "HEX(CONV(SUBSTR(" + hash + ", 17, 1), 16, 10) & 3 | 8)";
        return "UNHEX(INSERT(INSERT(" + hash + ", 13, 1, '3'), 17, 1, " + variant + "))";
    }

    /** The 16 digits of the handle from a position on, with the bits of a mask turned over. */
    private static String flipped(int position, long mask) {
        return "LPAD(HEX(CAST(CONV(SUBSTR(HEX(r.handle), " + position + ", 16), 16, 10) AS UNSIGNED) ^ "
                + Long.toUnsignedString(mask) + "), 16, '0')";
    }
}
