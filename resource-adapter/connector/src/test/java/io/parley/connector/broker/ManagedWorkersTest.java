package io.parley.connector.broker;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.resource.spi.work.WorkManager;
import java.lang.reflect.Proxy;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ManagedWorkersTest {
    private final ManagedWorkers workers = new ManagedWorkers(null);
    private final WorkManager manager = (WorkManager) Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {WorkManager.class}, (proxy, method, arguments) -> {
                if (method.getName().equals("equals")) {
                    return proxy == arguments[0];
                }
                new Thread((Runnable) arguments[0]).start();
                return null;
            });

    @Test
    void theStopWaitsForATaskThatIsUnderWay() {
        Thread stopping = Thread.currentThread();
        var stopped = new AtomicBoolean();
        var endedFirst = new AtomicBoolean();
        workers.add(manager);
        workers.run("parley-notify", () -> {
            while (stopping.getState() != Thread.State.TIMED_WAITING && !stopped.get()) {
                Thread.onSpinWait();
            }
            endedFirst.set(!stopped.get());
        });

        workers.remove(manager);
        stopped.set(true);

        assertThat(endedFirst).isTrue();
    }

    @Test
    void aTaskThatHangsDoesNotHoldTheStop() {
        var hung = new CompletableFuture<Void>();
        workers.add(manager);
        workers.runLong("parley-reader", hung::join);

        workers.remove(manager);

        assertThat(workers.workManagers()).isZero();
        hung.complete(null);
    }
}
