package io.parley.engine.activation;

import io.parley.engine.dialog.Dialogs;
import io.parley.engine.model.Log;
import io.parley.engine.store.jdbc.SqlFailures;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Writes down failures, each in a transaction of its own. */
final class FailureRecorder {
    private static final int TRIES = 3;

    private final Dialogs dialogs;
    private boolean failed;

    FailureRecorder(Dialogs dialogs) {
        this.dialogs = dialogs;
    }

    /** Whether a record could not be made, which has been logged. The database is then out of order. */
    boolean hasFailed() {
        return failed;
    }

    /** Empty if the message has gone, or if the record could not be made. */
    <T> Optional<T> call(Attempts.Suspect suspect, Function<Attempts, Optional<T>> step) {
        boolean inAscii = false;
        for (int tries = 1; ; tries++) {
            boolean ascii = inAscii;
            try {
                return dialogs.call(op -> Attempts.lock(op, suspect, ascii).flatMap(step));
            } catch (RuntimeException e) {
                // One more try follows any failure: on another connection, or in letters that every database can store.
                if (tries >= (SqlFailures.isLostRace(e) ? TRIES : 2)) {
                    Log.FAILURE_NOT_RECORDED.logCaused(e, suspect.handle());
                    failed = true;
                    return Optional.empty();
                }
                inAscii |= !SqlFailures.isTransient(e);
            }
        }
    }

    void run(Attempts.Suspect suspect, Consumer<Attempts> step) {
        call(suspect, attempts -> {
            step.accept(attempts);
            return Optional.empty();
        });
    }
}
