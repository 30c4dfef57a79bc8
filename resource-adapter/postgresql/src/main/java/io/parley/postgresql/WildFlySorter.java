package io.parley.postgresql;

import java.sql.SQLException;
import org.jboss.jca.adapters.jdbc.spi.ExceptionSorter;

/** For WildFly's pool. Its own sorter keeps a connection whose session was ended, and hands it out again. */
public final class WildFlySorter implements ExceptionSorter {
    @Override
    public boolean isExceptionFatal(SQLException failure) {
        // Not all of class 08, which is also how a statement says that it could not reach a further database.
        return String.valueOf(failure.getSQLState()).matches("08003|08006|57P..");
    }
}
