package io.parley.engine.admin;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** A statement in the words of an error runs as it is shown, whatever the names in it. */
class SuggestedSqlTest extends ScriptedBroker {
    private static final String SEND = """
            CREATE SERVICE [Odd]]one] ON QUEUE [Late orders] %s
            DECLARE @h UNIQUEIDENTIFIER
            BEGIN DIALOG @h FROM SERVICE Client TO SERVICE 'Odd]one' WITH ENCRYPTION = OFF
            SEND ON CONVERSATION @h ('tea')""";

    private static void runWhatIsSuggestedBy(String words) {
        run(words.substring(words.indexOf("ALTER"), words.indexOf('.', words.indexOf("ALTER"))));
    }

    @Test
    void aQueueIsTurnedOn() {
        run(SHOP + "CREATE QUEUE [Late orders] WITH STATUS = OFF " + SEND.formatted("([DEFAULT])"));

        runWhatIsSuggestedBy(
                run("SELECT transmission_status FROM sys.transmission_queue").get(0));

        assertThat(admin().queueStatus("Late orders").enabled()).isTrue();
    }

    @Test
    void aContractIsAdded() {
        run(SHOP + "CREATE QUEUE [Late orders]");

        runWhatIsSuggestedBy(failure(SEND.formatted("")).getMessage());

        assertThat(admin().export()).contains("[Late orders] ([DEFAULT])");
    }
}
