package io.parley.engine.admin.watch;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.conformance.Conformance;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

class JmxTest extends Conformance {
    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();

    @Test
    void beansShowTheFiguresAndFollowTheDefinitions() throws Exception {
        engine.monitor().publish(new JmxOutlet("java:/jdbc/test"));
        send(begin(), "one", "two");
        advance(Duration.ofHours(1));

        var queue = new ObjectName("io.parley:type=Queue,broker=\"java:/jdbc/test\",name=\"ServerQueue\"");
        assertThat(server.getAttribute(queue, "Depth")).isEqualTo(2L);
        assertThat((Long) server.getAttribute(queue, "OldestAgeSeconds")).isGreaterThanOrEqualTo(3600);
        assertThat(server.getAttribute(
                        new ObjectName("io.parley:type=Broker,broker=\"java:/jdbc/test\""), "MessagesEnqueued"))
                .isEqualTo(2L);

        ddl("CREATE QUEUE [odd,\"name\"=*]");
        assertThat(server.queryNames(new ObjectName("io.parley:type=Queue,*"), null))
                .hasSize(3);
        ddl("DROP QUEUE [odd,\"name\"=*]");
        assertThat(server.queryNames(new ObjectName("io.parley:type=Queue,*"), null))
                .hasSize(2);
        engine.close();
        assertThat(server.queryNames(new ObjectName("io.parley:*"), null)).isEmpty();
    }
}
