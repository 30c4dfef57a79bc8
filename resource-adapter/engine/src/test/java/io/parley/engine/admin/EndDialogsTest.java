package io.parley.engine.admin;

import static io.parley.DialogSelector.ALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.Body;
import io.parley.DialogSelector;
import io.parley.DialogSide;
import io.parley.DialogState;
import io.parley.EndedDialogs;
import io.parley.Message;
import java.time.Duration;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class EndDialogsTest extends ScriptedBroker {
    private static final String SHOP_ENDS = """
            DECLARE @t UNIQUEIDENTIFIER
            RECEIVE @t = conversation_handle FROM ShopQueue
            END CONVERSATION @t
            """;

    @BeforeEach
    void define() {
        run(SHOP);
        admin().failures(100).forEach(left -> admin().discard(left.id()));
    }

    @Test
    void halfEndedSidesAreFoundAmongOthersAndEnded() {
        run(ASK + SHOP_ENDS + "GO 3");
        run(ASK + "GO 4");
        DialogSelector halfEnded = ALL.withStates(DialogSelector.HALF_ENDED);

        assertThat(admin().dialogs(halfEnded, 10))
                .extracting(DialogSide::service)
                .containsExactly("Client", "Client", "Client");
        assertThat(end(halfEnded, true)).isEqualTo(new EndedDialogs(3, 0, 0, 0));
        assertThat(admin().dialogs(ALL, 20)).hasSize(14);
        assertThat(end(halfEnded, false)).isEqualTo(new EndedDialogs(3, 0, 0, 0));

        assertThat(admin().dialogs(ALL, 20)).hasSize(8).allMatch(side -> side.state() == DialogState.CONVERSING);
        assertThat(admin().failures(10)).isEmpty();
        assertThat(admin().audit(100))
                .filteredOn(entry -> entry.action().equals("end dialogs in state DISCONNECTED_INBOUND or ERROR"))
                .singleElement()
                .matches(entry -> entry.finished() && entry.affected() == 3);
    }

    @Test
    void aConversingPeerGetsAnErrorAndNoMessageIsLost() {
        run(ASK);

        assertThat(end(ALL.withService("Shop"), false)).isEqualTo(new EndedDialogs(1, 1, 1, 0));

        assertThat(admin().failures(10))
                .singleElement()
                .matches(letter -> letter.message().body().asText().equals("tea"));
        assertThat(run("RECEIVE CAST(message_body AS XML) FROM ClientQueue"))
                .singleElement()
                .asString()
                .contains("50000", "An operator ended the dialog.");
    }

    @Test
    void ofTwoConversingSidesOneIsEndedAndTheOtherTold() {
        run(ASK);
        DialogSelector both = ALL.withIds(Set.of(admin().dialogs(ALL, 1).get(0).conversationId()));

        EndedDialogs announced = end(both, true);

        assertThat(end(both, false)).isEqualTo(announced).matches(done -> done.ended() == 1 && done.withError() == 1);
        assertThat(admin().dialogs(both, 5))
                .extracting(DialogSide::state)
                .containsExactlyInAnyOrder(DialogState.CLOSED, DialogState.ERROR);
        assertThat(end(both.withStates(Set.of(DialogState.ERROR)), false)).isEqualTo(new EndedDialogs(1, 0, 1, 0));
    }

    @Test
    void manyIdsMakeOneShortEntry() {
        run(BEGIN + "GO 40");
        Set<UUID> ids =
                admin().dialogs(ALL, 40).stream().map(DialogSide::handle).collect(Collectors.toSet());

        end(ALL.withIds(ids), false);

        assertThat(admin().audit(1).get(0).action()).matches("end dialogs (.{36}, ){2}.{36} and 37 more");
    }

    @Test
    void ageCountsFromTheBeginningWhateverTheLifetime() {
        run(BEGIN + ", LIFETIME = 100000");
        run(BEGIN);
        engine.clock().advance(Duration.ofHours(2));
        run(BEGIN);

        assertThat(end(ALL.withOlderThan(Duration.ofHours(3)), false).ended()).isZero();
        assertThat(end(ALL.withOlderThan(Duration.ofHours(1)), false)).isEqualTo(new EndedDialogs(2, 0, 0, 0));
        assertThat(admin().dialogs(ALL, 5)).hasSize(1);
    }

    @Test
    void aChannelsDialogsAreLeftToTheBroker() {
        run("ALTER SERVICE Shop (ADD CONTRACT [DEFAULT])");
        engine.createConnection()
                .channel("Client", "Shop", "DEFAULT")
                .send(Message.of("DEFAULT", Body.text("one")).withKey("k"));

        assertThat(end(ALL.withOlderThan(Duration.ZERO), false)).isEqualTo(new EndedDialogs(0, 0, 0, 2));
        assertThat(run("RECEIVE CAST(message_body AS VARCHAR(MAX)) FROM ShopQueue"))
                .containsExactly("one");
    }

    @Test
    void aSelectorMustChooseSomethingThatExists() {
        assertThatThrownBy(() -> end(ALL, false)).hasMessageContaining("No dialog was chosen");
        assertThatThrownBy(() -> end(ALL.withService("Shpo"), false)).hasMessageContaining("Shpo");
    }

    private static EndedDialogs end(DialogSelector selector, boolean dryRun) {
        return admin().endDialogs(selector, dryRun, count -> {});
    }
}
