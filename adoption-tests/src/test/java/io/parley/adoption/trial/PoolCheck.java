package io.parley.adoption.trial;

import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.WebListener;
import java.sql.SQLException;
import javax.naming.InitialContext;
import javax.naming.NamingException;

/** An application of its own, which needs no adapter. */
@WebListener
public class PoolCheck implements ServletContextListener {
    @Override
    public void contextInitialized(ServletContextEvent event) {
        try {
            Trial.borrowAll(InitialContext.doLookup("jdbc/parley"));
        } catch (SQLException | NamingException e) {
            throw new IllegalStateException(e);
        }
    }
}
