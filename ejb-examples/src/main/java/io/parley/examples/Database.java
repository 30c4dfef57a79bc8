package io.parley.examples;

import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Produces;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;

/** Offers the broker's datasource to {@code @Inject}. No name in a {@code @Resource} would fit all servers. */
@Dependent
public class Database {
    @Produces
    @SuppressWarnings("BanJNDI") // The name is the server's own.
    DataSource dataSource() throws NamingException {
        return InitialContext.doLookup("jdbc/parley");
    }
}
