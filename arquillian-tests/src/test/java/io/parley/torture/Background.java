package io.parley.torture;

import io.parley.engine.testing.Step;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Work on threads of its own. */
final class Background {
    interface Action<T> {
        void apply(T item) throws Exception;
    }

    private Background() {}

    static CompletableFuture<?> start(Step work) {
        var done = new CompletableFuture<Void>();
        var thread = new Thread(
                () -> {
                    try {
                        work.run();
                        done.complete(null);
                    } catch (Throwable e) {
                        done.completeExceptionally(e);
                    }
                },
                "torture");
        thread.setDaemon(true);
        thread.start();
        return done;
    }

    /** Does it to all at once, and waits for all. */
    static <T> void forAll(List<T> items, Action<T> action) {
        CompletableFuture.allOf(items.stream()
                        .map(item -> start(() -> action.apply(item)))
                        .toArray(CompletableFuture[]::new))
                .join();
    }
}
