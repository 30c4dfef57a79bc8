package io.parley.it.refusals;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.parley.demo.server.Management;
import io.parley.it.app.InWildFly;
import io.parley.it.harness.Apps;
import io.parley.it.harness.Remote;
import io.parley.it.harness.ServerLog;
import io.parley.it.harness.SharedServer;
import java.io.IOException;
import org.jboss.shrinkwrap.api.Archive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A deployment that could not work fails, and its message has the cause and the remedy. */
@InWildFly
class RefusedDeploymentsIT {
    private static final String SCRIPT = Apps.service("Faults");
    private static final String BROKEN_SCRIPT =
            "CREATE QUEUE NeverMade;\n\nCREATE SERVICE NeverMade ON QUEU NeverMade;";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            UnknownQueue     | Fautls                           | Faults
            NoQueue          | 'queue' is missing               | set it to the queue
            UnknownType      | //faults/Unheard                 | CREATE MESSAGE TYPE
            TwoBodies        | handle(String, byte[]) takes two | keep one
            LookAlike        | jakarta.websocket.OnMessage      | import the annotation from io.parley
            BeanManaged      | handle would run outside         | container-managed
            NotSupported     | ended would run outside          | REQUIRED
            LeasedRequired   | handle is @Leased                | NOT_SUPPORTED
            RequiresNew      | handle would run outside         | REQUIRED
            MisspeltProperty | 'maxReader'                      | maxReaders
            BadNumber        | 'maxReaders' is 'many'           | give a whole number
            """)
    void aFaultyBean(String bean, String cause, String remedy) throws ClassNotFoundException {
        assertThat(refusal(Apps.jar("faulty", SCRIPT, Class.forName(getClass().getPackageName() + "." + bean))))
                .contains(cause, remedy);
    }

    @Test
    void aSyntaxErrorWithItsLineAndColumn() {
        assertThat(refusal(Apps.jar("faulty", BROKEN_SCRIPT, ValidBean.class)))
                .contains("faulty.jar/META-INF/broker.sql:3:29", "QUEUE");
        assertThat(refusal(Apps.war("faulty", BROKEN_SCRIPT))).contains("META-INF/broker.sql:3:29", "QUEUE");
    }

    @Test
    void aVariableWithoutItsSystemProperty() {
        assertThat(refusal(Apps.jar("faulty", "CREATE QUEUE $(faults.queue);", ValidBean.class)))
                .contains("broker.sql:1:14", "faults.queue");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            " "                              | has no datasource                | parley.dataSource
            java:/jdbc/absent                | java:/jdbc/absent does not exist | add it to the server
            java:jboss/datasources/ExampleDS | H2                               | PostgreSQL
            java:/TransactionManager         | java:/TransactionManager leads   | give the name of a DataSource
            """)
    void aMissingOrUnsupportedDataSource(String name, String cause, String remedy) throws IOException {
        Management server = SharedServer.management();
        server.setProperty("parley.dataSource", name);
        server.setProperty("parley.startTimeout", "0.2");
        try {
            SharedServer.restoreAdapter();
            assertThat(refusal(Apps.jar("faulty", SCRIPT, ValidBean.class))).contains(cause, remedy);
        } finally {
            server.setProperty("parley.dataSource", "java:/jdbc/parley");
            server.run("/system-property=parley.startTimeout", "remove");
            SharedServer.restoreAdapter();
        }
    }

    @Test
    void aRefusedBeanDoesNotComeBackWhenTheServerResumes() {
        refusal(Apps.jar("faulty", SCRIPT, UnknownQueue.class));
        ServerLog log = ServerLog.fromNow(SharedServer.setup());
        SharedServer.management().run("/", "suspend");
        SharedServer.management().run("/", "resume");

        assertThat(SharedServer.management().isRunning()).isTrue();
        assertThat(log.errors()).isEmpty();
    }

    // A server is suspended while it starts, too.
    @Test
    void aSuspendedServerCannotRefuseABeanSoItIsLoggedAndTriedUntilItWorks() {
        Management server = SharedServer.management();
        ServerLog log = ServerLog.fromNow(SharedServer.setup());
        server.run("/", "suspend");
        try {
            try {
                SharedServer.deploy(
                        Apps.war("early", Apps.service("EarlyClient")).addClass(Latecomer.class));
            } finally {
                server.run("/", "resume");
            }
            assertThat(server.isRunning()).isTrue();
            assertThat(log.errors()).singleElement().asString().contains("Latecomer", "LateQueue");

            var remote = new Remote(SharedServer.setup(), "early");
            remote.execute(Apps.service("LateQueue"));
            remote.send("EarlyClient", "LateQueue", "anybody there?");
            assertThat(remote.receive("EarlyClient")).isEqualTo("here now");
        } finally {
            server.undeploy("early.war");
        }
    }

    private static String refusal(Archive<?> application) {
        try {
            Throwable refusal = catchThrowable(() -> SharedServer.deploy(application));
            assertThat(refusal).isInstanceOf(Management.Refused.class);
            return refusal.getMessage();
        } finally {
            SharedServer.management().undeploy(application.getName());
        }
    }
}
