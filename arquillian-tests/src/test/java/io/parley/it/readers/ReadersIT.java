package io.parley.it.readers;

import static io.parley.it.app.ServerTransactions.inBackground;
import static io.parley.it.app.ServerTransactions.inTransaction;
import static io.parley.it.app.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.Dialog;
import io.parley.Message;
import io.parley.MessageTypes;
import io.parley.QueueStatus;
import io.parley.it.app.InWildFly;
import io.parley.it.app.Ledger;
import io.parley.it.app.TextDialogs;
import io.parley.it.harness.Apps;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** How many readers run, and what they may never do at once. */
@InWildFly
public class ReadersIT {

    private final TextDialogs dialogs = new TextDialogs();

    @Deployment
    public static WebArchive app() {
        return Apps.forTest(
                ReadersIT.class,
                Apps.service("Echoing"),
                Apps.service("GateClient"),
                Apps.service("Crowd", Apps.ONE_ATTEMPT),
                Apps.service("Gathering", "POISON_MESSAGE_HANDLING (RETRY_DELAY = 0.01)"),
                Apps.service("Gated", "ACTIVATION (MAX_QUEUE_READERS = 5)"));
    }

    @Test
    void aThousandLeasedCallsWaitAtOnceAfterInstallCli() {
        dialogs.with(connection -> {
            connection
                    .channel("GateClient", "Crowd", "DEFAULT")
                    .sendAll(Collections.nCopies(ManyLeasesBean.SIZE, Message.of(MessageTypes.DEFAULT, Body.empty())));
            return null;
        });

        eventually(() -> assertThat(ManyLeasesBean.TO_COME.getCount()).isZero());

        eventually(() -> assertThat(dialogs.status("Crowd").depth()).isZero());
    }

    @Test
    void eightReadersKeepEachDialogInOrderAndEachGroupToThemselves() throws Exception {
        int groups = 12;
        int dialogsPerGroup = 3;
        int messages = 20;
        var senders = IntStream.range(0, groups)
                .mapToObj(group -> inBackground(() -> sendInTurns(group, dialogsPerGroup, messages)))
                .toList();
        for (var sender : senders) {
            assertThat(sender.get()).isEmpty();
        }
        eventually(() ->
                assertThat(SharedGroupBean.GATHERED).hasValueGreaterThanOrEqualTo(groups * dialogsPerGroup * messages));
        eventually(() -> assertThat(dialogs.status("Gathering").readers()).isZero());

        List<String> inOrder =
                IntStream.range(0, messages).mapToObj(String::valueOf).toList();
        for (String topic : List.of("echoed", "gathered")) {
            Map<String, List<String>> byDialog = Ledger.entries(topic).stream()
                    .map(entry -> entry.split(" "))
                    .collect(Collectors.groupingBy(
                            entry -> entry[0], Collectors.mapping(entry -> entry[1], Collectors.toList())));
            assertThat(byDialog.values()).hasSize(groups * dialogsPerGroup).containsOnly(inOrder);
        }
        assertThat(Groups.OVERLAPS).isEmpty();
    }

    private void sendInTurns(int group, int count, int messages) throws Exception {
        List<Dialog> open = Stream.generate(() -> dialogs.with(connection -> connection
                        .newDialog("Gathering", "Echoing")
                        .groupKey("group " + group)
                        .begin()))
                .limit(count)
                .toList();
        for (int number = 0; number < messages; number++) {
            String text = " " + number;
            inTransaction(() -> open.forEach(dialog -> TextDialogs.say(dialog, dialog.handle() + text)));
        }
    }

    @Test
    void readersStartOnCommitGrowWithTheReadyGroupsUpToTheCapAndGoWhenIdle() throws Exception {
        inTransaction(() -> {
            Dialog dialog = dialogs.send("GateClient", "Gated", "first");
            TextDialogs.say(dialog, "of the same group");
            assertThat(Gated.AT_THE_GATE).hasValue(0);
        });
        eventually(() -> assertThat(Gated.AT_THE_GATE).hasValue(1));
        dialogs.send("GateClient", "Gated", "second");
        eventually(() -> assertThat(Gated.AT_THE_GATE).hasValue(2));
        inTransaction(() -> IntStream.range(0, 20).forEach(more -> dialogs.send("GateClient", "Gated", "more")));
        eventually(() -> assertThat(Gated.AT_THE_GATE).hasValue(5));
        assertThat(dialogs.status("Gated").readers()).isEqualTo(5);

        Gated.GATE.countDown();
        eventually(() -> assertThat(dialogs.status("Gated"))
                .extracting(QueueStatus::depth, QueueStatus::readers)
                .containsExactly(0L, 0));
        assertThat(Gated.MOST_AT_THE_GATE).hasValue(5);
    }
}
