package io.parley.engine.admin.diagnose;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Diagnosis;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.conformance.Conformance;
import io.parley.engine.conformance.Probe;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** The statements in findings do what they say. */
class RemediesTest extends Conformance {
    private String statementsOf(Diagnosis.Code code, String firstWords) {
        String remedy = Findings.among(admin().diagnose(), Diagnosis.Severity.STUCK, code)
                .remedy();
        return remedy.substring(remedy.indexOf(firstWords), remedy.lastIndexOf(';') + 1);
    }

    @Test
    void theSuggestedServiceTakesTheMessagesThatWaitForIt() {
        ddl("CREATE QUEUE [For Missing]");
        send(broker().newDialog("Client", "Missing").contract("Talk").begin(), "one");

        ddl(statementsOf(Diagnosis.Code.UNKNOWN_SERVICE, "CREATE QUEUE"));
        settle();

        assertThat(drain("For Missing 2")).containsExactly("one");
        assertThat(admin().diagnose()).isEmpty();
    }

    @Test
    void aNameThatLooksLikeAVariableIsEscaped() {
        send(broker().newDialog("Client", "a$(b)").contract("Talk").begin(), "one");
        String remedy = admin().diagnose().get(0).remedy();

        ddl(remedy.substring(remedy.indexOf(":setvar")) + "\n"
                + statementsOf(Diagnosis.Code.UNKNOWN_SERVICE, "CREATE QUEUE"));
        settle();

        assertThat(drain("For a$(b)")).containsExactly("one");
    }

    @Test
    void theSuggestedRouteDoesNotTakeTheNameOfAnExpiredOne() {
        ddl(
                "DROP ROUTE AutoCreatedLocal; CREATE ROUTE [To Server] WITH SERVICE_NAME = 'Server', LIFETIME = 1, ADDRESS = 'LOCAL'");
        advance(Duration.ofMinutes(1));
        send(begin(), "one");

        ddl(statementsOf(Diagnosis.Code.NO_ROUTE, "CREATE ROUTE"));
        settle();

        assertThat(drain(SERVER)).containsExactly("one");
    }

    @Test
    void theSuggestedEndEndsTheDialog() {
        Talk talk = open();
        talk.client().end();
        take(SERVER);

        ddl(admin().diagnose(talk.server().handle()).get(0).remedy());

        assertNothingIsLeft();
    }

    @Test
    void aSmallPoolIsAFindingAboutTheBrokerAndNotAboutEachDialog() {
        engine.monitor().setPoolSize(() -> 3);
        activate(ReaderSettings.of(SERVER), new Probe());

        Findings.only(admin().diagnose(), Diagnosis.Severity.WARNING, Diagnosis.Code.POOL_TOO_SMALL);
        assertThat(admin().diagnose(begin().handle())).isEmpty();
        assertThat(admin().diagnose("Client", "Server")).isEmpty();
    }
}
