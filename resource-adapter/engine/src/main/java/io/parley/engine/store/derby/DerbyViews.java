package io.parley.engine.store.derby;

import io.parley.engine.store.views.ViewDialect;
import java.util.Locale;

/** Derby's words for the views. */
final class DerbyViews implements ViewDialect {
    @Override
    public String now() {
        return "parley.now_millis()";
    }

    // Built from a date and a time of day, because Derby adds seconds in the JVM's time zone, summer time and all.
    @Override
    public String time(String millis) {
        return String.format(Locale.ROOT, """
                {fn TIMESTAMPADD(SQL_TSI_FRAC_SECOND, CAST(MOD(%1$s, 1000) * 1000000 AS INTEGER), \
                TIMESTAMP(DATE(CAST(%1$s / 86400000 + 1 AS INTEGER)), TIME({fn TIMESTAMPADD(SQL_TSI_SECOND, \
                CAST(MOD(%1$s, 86400000) / 1000 AS INTEGER), TIMESTAMP('1970-01-01 00:00:00'))})))}""", millis);
    }

    @Override
    public String timeLiteral(String utc) {
        return "TIMESTAMP('" + utc + "')";
    }

    @Override
    public String varchar(int length) {
        return "VARCHAR(" + length + ")";
    }

    /** Derby has no hash. A function in Java would break the view in WildFly, whose pool hides the adapter from Derby. */
    @Override
    public String messageId(String sent) {
        return "CAST(NULL AS CHAR(16) FOR BIT DATA)";
    }
}
