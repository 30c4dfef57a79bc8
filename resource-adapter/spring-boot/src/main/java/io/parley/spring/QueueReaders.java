package io.parley.spring;

import io.parley.BrokerException;
import io.parley.QueueReader;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.activation.Readers;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.context.ApplicationContext;
import org.springframework.context.SmartLifecycle;

/** Starts the beans marked {@link QueueReader} last, and stops them first, while all that their handlers use is there. */
public final class QueueReaders implements SmartLifecycle {
    /** One such bean. */
    public record Found(ReaderSettings settings, Program program) {}

    private final ApplicationContext context;
    private final SpringBroker broker;
    private final boolean autoStartup;
    private final List<Readers> active = new ArrayList<>();
    private CountDownLatch stopped = new CountDownLatch(0);
    private volatile boolean running;

    QueueReaders(ApplicationContext context, SpringBroker broker, boolean autoStartup) {
        this.context = context;
        this.broker = broker;
        this.autoStartup = autoStartup;
    }

    /** Throws {@link BrokerException} for a bean that cannot be a service program. */
    public List<Found> find() {
        return Stream.of(context.getBeanNamesForAnnotation(QueueReader.class))
                .filter(name -> !ScopedProxyUtils.isScopedTarget(name))
                .map(name -> naming(name, () -> describe(name)))
                .toList();
    }

    @Override
    public synchronized void start() {
        try {
            for (Found bean : find()) {
                active.add(naming(
                        bean.program.type().getName(), () -> broker.engine().activate(bean.settings, bean.program)));
            }
        } catch (RuntimeException e) {
            stop();
            throw e;
        }
        running = true;
        if (!active.isEmpty()) {
            keepAlive();
        }
    }

    @Override
    public void stop() {
        closeAll().join();
    }

    /** Spring waits for the callback for up to {@code spring.lifecycle.timeout-per-shutdown-phase}. */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The callback hears of the end.
    public void stop(Runnable callback) {
        closeAll().whenComplete((nothing, failure) -> callback.run());
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @Override
    public boolean isAutoStartup() {
        return autoStartup;
    }

    /** Readers come and go, so an application that only reads would otherwise end as soon as it has started. */
    private void keepAlive() {
        var until = new CountDownLatch(1);
        stopped = until;
        var thread = new Thread(
                () -> {
                    try {
                        until.await();
                    } catch (InterruptedException e) {
                        Thread.currentThread().interrupt();
                    }
                },
                "parley-keep-alive");
        thread.setDaemon(false);
        thread.start();
    }

    // All at once, so that none goes on taking messages while another finishes.
    private synchronized CompletableFuture<Void> closeAll() {
        running = false;
        stopped.countDown();
        CompletableFuture<?>[] closing = active.stream()
                .map(readers -> CompletableFuture.runAsync(
                        readers::close, task -> broker.threads().runLong("parley-stop", task)))
                .toArray(CompletableFuture<?>[]::new);
        active.clear();
        return CompletableFuture.allOf(closing);
    }

    private Found describe(String name) {
        QueueReader mark = Objects.requireNonNull(context.findAnnotationOnBean(name, QueueReader.class));
        return new Found(
                new ReaderSettings(
                        context.getEnvironment().resolveRequiredPlaceholders(mark.value()),
                        mark.maxReaders(),
                        mark.batchSize(),
                        mark.messagesPerTransaction(),
                        mark.transactionTimeout()),
                new BeanProgram(context, name, broker.manager()));
    }

    private static <T> T naming(String bean, Supplier<T> step) {
        try {
            return step.get();
        } catch (BrokerException e) {
            throw new BrokerException(
                    e.errorNumber(), "The @QueueReader " + bean + " cannot start. " + e.getMessage(), e);
        }
    }
}
