package io.parley.engine.store.mysql;

import io.parley.engine.store.views.ViewDialect;

/** MySQL's and MariaDB's words for the views. A time is a DATETIME in UTC, which no session's zone changes. */
final class MysqlViews implements ViewDialect {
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
}
