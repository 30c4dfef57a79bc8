package io.parley.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.parley.Leased;
import io.parley.OnMessage;
import io.parley.QueueReader;
import io.parley.engine.testing.Derby;
import io.parley.engine.testing.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.Bean;
import org.springframework.core.io.UrlResource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.scheduling.annotation.Async;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** What is wrong stops the application, with one message in Spring's words. */
@ExtendWith(OutputCaptureExtension.class)
@Timeout(120)
class StartTest {
    private static final String AS_USUAL = "parley.migrate=true";

    private final TestDatabase database = Derby.inMemory();

    @QueueReader("Work")
    public static class InNewTransaction {
        @OnMessage
        @Transactional(propagation = Propagation.REQUIRES_NEW)
        public void handle() {}
    }

    @QueueReader("Work")
    @Transactional
    public static class LeasedInTransaction {
        @OnMessage
        @Leased
        public void handle() {}
    }

    @QueueReader("Work")
    public static class InAnotherThread {
        @OnMessage
        @Async
        public void handle() {}
    }

    @QueueReader("Work")
    @Transactional
    public static class PastTheProxy {
        @OnMessage
        public final void handle() {}
    }

    @QueueReader("Work")
    @Transactional
    public static class BehindAnInterface implements Runnable {
        @OnMessage
        public void handle() {}

        @Override
        public void run() {}
    }

    @QueueReader("Wrok")
    public static class OnUnknownQueue {
        @OnMessage
        public void handle() {}
    }

    static class TwoManagers {
        @Bean
        JdbcTransactionManager orders(DataSource dataSource) {
            return new JdbcTransactionManager(dataSource);
        }

        @Bean
        JdbcTransactionManager archive(DataSource dataSource) {
            var manager = new JdbcTransactionManager(dataSource);
            manager.setTransactionSynchronization(JdbcTransactionManager.SYNCHRONIZATION_NEVER);
            return manager;
        }
    }

    @QueueReader("Work")
    public static class InAnotherManager {
        @OnMessage
        @Transactional("archive")
        public void handle() {}
    }

    @AfterEach
    void drop() {
        database.close();
    }

    @Test
    void aHandlerThatWouldLeaveItsTransactionIsRefused() {
        assertRefused(List.of(InNewTransaction.class), AS_USUAL, "InNewTransaction", "handle", "the propagation");
        assertRefused(List.of(InAnotherThread.class), AS_USUAL, "remove @Async");
        assertRefused(
                List.of(TwoManagers.class, InAnotherManager.class), "parley.transaction-manager=orders", "'archive'");
    }

    @Test
    void aLeasedHandlerThatWouldHoldATransactionIsRefused() {
        assertRefused(List.of(LeasedInTransaction.class), AS_USUAL, "handle is @Leased", "NOT_SUPPORTED");
    }

    @Test
    void aHandlerThatTheProxyCannotReachIsRefused() {
        assertRefused(List.of(PastTheProxy.class), AS_USUAL, "is final");
        assertRefused(List.of(BehindAnInterface.class), "spring.aop.proxy-target-class=false", "only its interfaces");
    }

    @Test
    void anUnknownQueueIsRefused() {
        assertRefused(List.of(OnUnknownQueue.class), AS_USUAL, "OnUnknownQueue", "Wrok");
    }

    @Test
    void theTransactionManagerMustBeClearAndOfOneDataSource() {
        assertRefused(
                List.of(TwoManagers.class),
                AS_USUAL,
                "several transaction managers",
                "orders",
                "archive",
                "parley.transaction-manager");
        assertRefused(List.of(TwoManagers.class), "parley.transaction-manager=ordres", "'ordres'", "orders");
        assertRefused(List.of(TwoManagers.class), "parley.transaction-manager=archive", "not those of one DataSource");
    }

    @Test
    void aBadPropertyIsNamed() {
        assertRefused(List.of(), "parley.lock-wait=0", "parley.lock-wait");
        assertRefused(List.of(), "parley.audit-retention=12h", "retention must be from 1");
        assertRefused(List.of(), "parley.key-store=keys.p12", "parley.key-store-password");
        assertThatThrownBy(Shop.application(database.url(), false, List.of(), "parley.shema=x")::run)
                .hasStackTraceContaining("parley.shema");
    }

    @Test
    void aDatabaseThatIsDownIsOneMessage(CapturedOutput output) throws IOException {
        int port;
        try (var closed = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = closed.getLocalPort();
        }

        assertThatThrownBy(Shop.application("jdbc:postgresql://127.0.0.1:" + port + "/shop", false, List.of())::run)
                .hasMessageContaining("cannot reach its database");

        assertThat(output.getAll())
                .containsOnlyOnce("Parley: The broker cannot reach its database")
                .contains("spring.datasource", "refused")
                .doesNotContain("\tat io.parley");
    }

    @Test
    void eachPropertyHasItsMetadata() throws IOException {
        Path classes = Path.of(ParleyProperties.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .getPath());
        String metadata = "";
        for (URL found : getClass()
                .getClassLoader()
                .resources("META-INF/spring-configuration-metadata.json")
                .toList()) {
            if (found.getPath().contains(classes.toString())) {
                metadata = new UrlResource(found).getContentAsString(StandardCharsets.UTF_8);
            }
        }

        assertThat(metadata).contains("parley.lock-wait", "parley.start-readers", "How long a call waits", "30s");
    }

    private void assertRefused(List<Class<?>> beans, String property, String... words) {
        Throwable thrown = catchThrowable(() ->
                Shop.application(database.url(), false, beans, property).run().close());

        assertThat(new StartFailures().analyze(thrown).getDescription()).contains(words);
    }
}
