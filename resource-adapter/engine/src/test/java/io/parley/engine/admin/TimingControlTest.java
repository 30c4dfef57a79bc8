package io.parley.engine.admin;

import static io.parley.engine.conformance.Conformance.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.parley.engine.admin.watch.ScheduleFigures;
import io.parley.engine.conformance.Conformance;
import io.parley.engine.conformance.Probe;
import io.parley.engine.model.definition.Schedule;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class TimingControlTest extends Conformance {
    private static final String HOURLY =
            "CREATE SCHEDULE Hourly CRON '0 * * * *' FROM SERVICE Client TO SERVICE 'Server' WITH MISSED = EACH";

    @Test
    void aPausedScheduleStaysSoAndSendsNothingForTheTimesThatItMissed() {
        admin().apply(HOURLY);
        admin().pauseSchedule("Hourly");
        admin().apply(HOURLY);
        advance(Duration.ofHours(3));
        assertThat(engine.monitor().schedules())
                .extracting(ScheduleFigures::status, ScheduleFigures::next)
                .containsExactly(tuple(Schedule.Status.PAUSED, null));

        admin().resumeSchedule("Hourly");
        advance(Duration.ofHours(1));

        assertThat(admin().queueStatus(SERVER).depth()).isOne();
        assertRefused(208, () -> admin().pauseSchedule("Hourli"), "Hourly");
    }

    @Test
    void runningReadersFollowALimitAndItsRemoval() {
        var probe = new Probe();
        activate(SERVER, probe);
        admin().limitRate(SERVER, 2, TimeUnit.HOURS);
        send(begin(), "1", "2", "3", "4");
        eventually(() -> assertThat(probe.calls).hasSize(2));
        settle();
        assertThat(probe.calls).hasSize(2);

        admin().removeRateLimit(SERVER);

        eventually(() -> assertThat(probe.calls).hasSize(4));
    }

    @Test
    void aLimitThatMakesNoSenseIsRefused() {
        assertRefused(0, () -> admin().limitRate(SERVER, 0, TimeUnit.SECONDS), "1 or more");
        assertRefused(0, () -> admin().limitRate(SERVER, 1, TimeUnit.DAYS), "second, minute or hour");
        assertRefused(0, () -> admin().limitRate("ServerQueu", 1, TimeUnit.HOURS), SERVER);
        assertRefused(0, () -> admin().limitRate("ServiceBrokerQueue", 1, TimeUnit.HOURS), "built in");
    }
}
