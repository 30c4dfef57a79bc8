package io.parley.engine.cluster;

import static io.parley.engine.conformance.Conformance.BY_HAND;
import static io.parley.engine.conformance.Conformance.SERVER;
import static io.parley.engine.conformance.Conformance.eventually;
import static io.parley.engine.conformance.Conformance.labels;
import static io.parley.engine.conformance.Conformance.send;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.Dialog;
import io.parley.Side;
import io.parley.engine.conformance.Probe;
import io.parley.engine.store.dispatch.GroupShare;
import io.parley.engine.testing.Session;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Two servers that tell each other nothing, so that each one's memory is out of date. */
class UnheardCommitsTest extends OnEachSharedDatabase {

    private Member here;
    private Member there;

    @BeforeEach
    void startServers() {
        here = join(database.url(), BY_HAND);
        there = join(database.url(), BY_HAND);
    }

    @Test
    void aReceiveFindsAtOnceWhatHasCommittedBehindAllThatItHasRead() {
        Session late = there.platform().newSession();
        late.run(() -> there.send("late"));
        there.send("early");
        assertThat(receive(here)).containsExactly("early");
        assertThat(receive(here)).isEmpty();

        late.commit();

        assertThat(receive(here)).containsExactly("late");
    }

    @Test
    void aHigherPriorityComesFirstAlthoughOthersAreKnown() {
        here.broker()
                .admin()
                .execute(
                        "CREATE BROKER PRIORITY P FOR CONVERSATION SET (CONTRACT_NAME = [DEFAULT], PRIORITY_LEVEL = 9)");
        here.send("first");
        here.send("second");
        assertThat(receive(here)).containsExactly("first");

        there.newDialog().contract("DEFAULT").begin().send("DEFAULT", Body.text("urgent"));

        assertThat(receive(here)).containsExactly("urgent");
        assertThat(receive(here)).containsExactly("second");
    }

    @Test
    void aPollBringsReadersToWhatCommittedLateAndPastWhatAnotherServerTook() {
        Session late = there.platform().newSession();
        late.run(() -> there.send("late"));
        here.send("a1", "a2", "a3");
        assertThat(receive(there)).containsExactly("a1");
        var probe = new Probe();
        here.read(SERVER, 1, probe);
        eventually(() -> assertThat(probe.calls).containsExactly("a2", "a3"));

        late.commit();

        eventually(() -> {
            here.engine().runHousekeeping();
            assertThat(probe.calls).containsExactly("a2", "a3", "late");
        });
    }

    @Test
    void anIdleServerTakesFromAnothersShareBehindLockedGroups() {
        Session holder = there.platform().newSession();
        for (int i = 0; i < 3; i++) {
            there.send("locked");
            holder.run(() -> there.broker().queue(SERVER).receive(1));
        }
        there.send("free");
        // No group's hash falls to this server.
        here.engine().store().dispatcher().setShare(new GroupShare(2, 2));
        var probe = new Probe();

        here.read(SERVER, 1, probe);

        eventually(() -> assertThat(probe.calls).containsExactly("free"));
    }

    @Test
    void aSendGoesByWhatTheOtherServerHasDoneToTheDialog() {
        Dialog dialog = here.send("1", "2");
        Dialog same = there.broker().dialog(dialog.handle());
        Dialog target =
                there.broker().findDialog(dialog.conversationId(), Side.TARGET).orElseThrow();

        send(same, "3");
        send(dialog, "4");
        there.broker().admin().execute("CREATE QUEUE Second; ALTER SERVICE Server ON QUEUE Second");
        send(dialog, "5");
        assertThat(here.platform()
                        .<List<String>>inTransaction(
                                () -> labels(here.broker().queue("Second").receive(10))))
                .containsExactly("1", "2", "3", "4", "5");

        target.endWithCleanup();
        send(dialog, "6");
        assertThat(here.receive("ClientQueue")).containsExactly("error -8462");
    }

    private static List<String> receive(Member member) {
        return member.platform()
                .inTransaction(() -> labels(member.broker().queue(SERVER).receive(1)));
    }
}
