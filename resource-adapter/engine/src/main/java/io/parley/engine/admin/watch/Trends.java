package io.parley.engine.admin.watch;

import io.parley.engine.dialog.Dialogs;
import io.parley.engine.model.trend.Activity;
import io.parley.engine.model.trend.Trend;
import io.parley.engine.model.trend.TrendPeriod;
import io.parley.engine.model.trend.TrendPoint;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Records the trends, and reads them. */
public final class Trends {
    /** For this long after a step has ended, a server may still be writing it. */
    private static final long WRITING_MILLIS = 1500;

    private final Dialogs dialogs;
    private final TrendRecorder recorder;

    Trends(Dialogs dialogs, Supplier<Overview> overview) {
        this.dialogs = dialogs;
        this.recorder = new TrendRecorder(dialogs, overview);
    }

    /** A step of background work. */
    public boolean recordIfDue() {
        recorder.recordIfDue();
        return false;
    }

    void recordTheRest() {
        recorder.recordTheRest();
    }

    public Trend of(TrendPeriod period) {
        return dialogs.call(op -> {
            long until = TrendPeriod.HOUR.startOfStep(op.now() - WRITING_MILLIS);
            return new Trend(period, until, op.storage().trends().since(period, until - period.millis()));
        });
    }

    /** Of one queue or, if that is null, of all together. */
    public List<TrendPoint> points(TrendPeriod period, @Nullable String queue) {
        int id = queue == null
                ? Activity.ALL_QUEUES
                : dialogs.call(op -> op.catalog().id(op.queue(queue).key()));
        return of(period).points(id);
    }
}
