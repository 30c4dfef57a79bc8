package io.parley.engine.model;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Logs that repeated work has begun to fail, and that it works again, but not each failure in between. */
public final class FailureLog {
    private final String work;
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    public FailureLog(String work) {
        this.work = work;
    }

    public void failed(Throwable cause) {
        if (failure.getAndSet(cause) == null) {
            Log.BACKGROUND_FAILED.logCaused(cause, work);
        }
    }

    /** The last failure, unless the work has succeeded since. */
    public Optional<Throwable> failure() {
        return Optional.ofNullable(failure.get());
    }

    public void succeeded() {
        if (failure.get() != null && failure.getAndSet(null) != null) {
            Log.BACKGROUND_RECOVERED.log(work);
        }
    }
}
