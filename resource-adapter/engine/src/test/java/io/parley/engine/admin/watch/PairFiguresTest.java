package io.parley.engine.admin.watch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.parley.engine.conformance.Conformance;
import io.parley.engine.model.trend.ServicePair;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PairFiguresTest extends Conformance {
    @Test
    void aPairHasItsDialogsAndWhatWaitsEitherWayAndWherever() {
        Talk talk = open();
        send(talk.client(), "one", "two").setTimer(Duration.ofDays(1));
        send(talk.server(), "reply");
        advance(Duration.ofHours(1));
        admin().pause(SERVER);
        send(begin(), "held");
        send(broker().newDialog("Client", "Elsewhere").contract("Talk").begin(), "lost");

        assertThat(engine.monitor().pairs())
                .extracting(
                        PairFigures::pair,
                        PairFigures::contracts,
                        PairFigures::dialogs,
                        PairFigures::waiting,
                        it -> it.oldestAgeMillis() / 3_600_000)
                .containsExactlyInAnyOrder(
                        tuple(new ServicePair("Client", "Server"), List.of("Talk"), 2L, 4L, 1L),
                        tuple(new ServicePair("Client", "Elsewhere"), List.of("Talk"), 1L, 1L, 0L));
    }

    @Test
    void aSubscriptionsLagBecomesMessagesThatWait() {
        ddl("CREATE TOPIC News FROM SERVICE Client ON CONTRACT Talk WITH RETENTION = 1 DAYS");
        IntStream.range(0, 3).forEach(i -> broker().topic("News").publish(note("old")));
        ddl("CREATE SUBSCRIPTION Late ON TOPIC News TO SERVICE 'Server' START FROM EARLIEST");
        assertThat(engine.monitor().topics().get(0).kept()).isEqualTo(3);
        assertThat(late()).containsExactly(true, 3L, 0L);

        settle();

        assertThat(late()).containsExactly(false, 0L, 3L);
    }

    private List<Object> late() {
        var figures = engine.monitor().topics().get(0).subscriptions().get(0);
        return List.of(figures.catchingUp(), figures.lag(), figures.waiting());
    }
}
