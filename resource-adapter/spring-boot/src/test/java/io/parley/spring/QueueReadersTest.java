package io.parley.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.micrometer.core.instrument.MeterRegistry;
import io.parley.Body;
import io.parley.BrokerAdmin;
import io.parley.Dialog;
import io.parley.FailedMessage;
import io.parley.MessageTypes;
import io.parley.OnMessage;
import io.parley.QueueReader;
import io.parley.engine.testing.DatabaseKind;
import java.io.IOException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.interceptor.TransactionAspectSupport;
import org.springframework.util.ReflectionUtils;

/** A bean as a service program. */
@ParameterizedClass
@MethodSource("io.parley.spring.Shop$Setup#all")
@Timeout(120)
class QueueReadersTest {
    private static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("parley.test.patience", 60));

    private static Shop shop;

    @Parameter
    Shop.Setup setup;

    public record Job(String whatToDo, String words) {}

    /** Transactional, and so behind a proxy. */
    @QueueReader(value = "${shop.queue}", transactionTimeout = 3)
    @Transactional
    public static class Worker {
        static final Semaphore STARTED = new Semaphore(0);
        static final Semaphore MAY_FINISH = new Semaphore(0);

        @OnMessage
        public void work(Job job) throws Exception {
            shop.writeAndSend(job.words);
            switch (job.whatToDo) {
                case "fail" -> throw new IOException("No " + job.words);
                case "mark" ->
                    TransactionAspectSupport.currentTransactionStatus().setRollbackOnly();
                case "dawdle" -> Thread.sleep(3_100);
                case "wait" -> {
                    STARTED.release();
                    MAY_FINISH.acquire();
                }
                default -> {}
            }
        }
    }

    @BeforeParameterizedClassInvocation
    static void start(Shop.Setup setup) {
        shop = new Shop(setup, List.of(Worker.class), "spring.jackson.property-naming-strategy=SNAKE_CASE");
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        shop.close();
        assertThat(Thread.getAllStackTraces().keySet())
                .allSatisfy(thread -> await().until(() -> !thread.getName().startsWith("parley") || !thread.isAlive()));
    }

    @AfterEach
    void empty() {
        shop.empty();
        BrokerAdmin admin = shop.broker.admin();
        admin.failures(10).forEach(failure -> admin.discard(List.of(failure.id())));
    }

    @Test
    void itHandlesJsonByTheApplicationsMapperAndCommitsWithTheReceive() {
        Body body = Body.json(new Job("succeed", "done"));

        ask(body);

        assertThat(body.asText()).contains("what_to_do");
        await().atMost(PATIENCE).until(() -> shop.sent().equals(List.of("done")));
        assertThat(shop.notes()).containsExactly("done");
    }

    @Test
    void aCheckedExceptionRollsBackAndIsRecordedAsItWasThrown() {
        assertThat(deadLetter(new Job("fail", "luck")).reason()).isEqualTo("java.io.IOException: No luck");
    }

    @Test
    void aMarkForRollbackIsAFailure() {
        assertThat(deadLetter(new Job("mark", "marked")).reason()).contains("marked for rollback");
    }

    @Test
    void aTimeOutIsAFailure() {
        assumeTrue(setup.kind() == DatabaseKind.POSTGRESQL, "It takes six seconds, and is alike on all");

        assertThat(deadLetter(new Job("dawdle", "slow")).reason()).contains("timed out");
    }

    @Test
    void aStopWaitsForTheHandlerAndStartsNoOther() throws InterruptedException {
        QueueReaders readers = shop.context.getBean(QueueReaders.class);
        var stopped = new CountDownLatch(1);
        Dialog dialog = ask(Body.json(new Job("wait", "first")));
        dialog.send(MessageTypes.DEFAULT, Body.json(new Job("succeed", "second")));
        Worker.STARTED.acquire();

        readers.stop(stopped::countDown);
        assertThat(stopped.await(200, TimeUnit.MILLISECONDS)).isFalse();
        Worker.MAY_FINISH.release();
        stopped.await();

        assertThat(shop.notes()).containsExactly("first");
        readers.start();
        await().atMost(PATIENCE).until(() -> shop.sent().equals(List.of("first", "second")));
    }

    @Test
    void micrometerAndActuatorShowTheBroker() {
        shop.send("waiting");
        MeterRegistry meters = shop.context.getBean(MeterRegistry.class);
        Object indicator = shop.context.getBean("parleyHealthIndicator");

        await().atMost(PATIENCE)
                .until(() -> meters.get("parley.queue.depth")
                                .tag("queue", "Outgoing")
                                .gauge()
                                .value()
                        == 1);
        // Its interface has another name in each major version.
        Method health = ReflectionUtils.findMethod(indicator.getClass(), "health");
        ReflectionUtils.makeAccessible(health);
        assertThat(ReflectionUtils.invokeMethod(health, indicator).toString())
                .startsWith("UP")
                .contains("stuck=");
    }

    private FailedMessage deadLetter(Job job) {
        ask(Body.json(job));
        FailedMessage letter = await().atMost(PATIENCE)
                .until(
                        () -> shop.broker.admin().failures(10).stream()
                                .filter(failure -> failure.state() == FailedMessage.State.DEAD_LETTER)
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
        assertThat(letter.attempts()).isEqualTo(2);
        assertThat(shop.notes()).isEmpty();
        assertThat(shop.sent()).isEmpty();
        return letter;
    }

    private Dialog ask(Body body) {
        Dialog dialog = shop.broker.newDialog("Shop", "Worker").begin();
        dialog.send(MessageTypes.DEFAULT, body);
        return dialog;
    }
}
