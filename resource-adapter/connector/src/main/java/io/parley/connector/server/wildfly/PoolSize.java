package io.parley.connector.server.wildfly;

import java.lang.management.ManagementFactory;
import java.util.List;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** Reads a datasource's max-pool-size from WildFly's management model, as its jmx subsystem shows it. */
final class PoolSize {
    private static final List<Object> NOT_UP = List.of("starting", "stopping", "stopped");

    private PoolSize() {}

    /** It is 0 where the model cannot be read, as while the server boots. */
    static int of(String jndiName) {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        try {
            // The server logs an error for each read of its model before it has booted.
            if (NOT_UP.contains(server.getAttribute(new ObjectName("jboss.root:type=state"), "ProcessState"))) {
                return 0;
            }
            for (String kind : List.of("data-source", "xa-data-source")) {
                for (ObjectName name :
                        server.queryNames(new ObjectName("jboss.as:subsystem=datasources," + kind + "=*"), null)) {
                    if (jndiName.equals(server.getAttribute(name, "jndiName"))
                            && server.getAttribute(name, "maxPoolSize") instanceof Number size) {
                        return size.intValue();
                    }
                }
            }
            return 0;
        } catch (JMException | RuntimeException e) {
            return 0;
        }
    }
}
