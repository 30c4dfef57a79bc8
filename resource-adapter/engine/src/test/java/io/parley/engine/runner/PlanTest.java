package io.parley.engine.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.engine.model.definition.Catalog;
import io.parley.engine.runner.apply.ApplyPlan;
import io.parley.engine.script.Samples;
import io.parley.engine.script.statement.Script;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlanTest {
    private static List<String> changes(Catalog stored, String... scripts) {
        return OfflineCatalog.plan(stored, scripts).changes().stream()
                .map(Object::toString)
                .toList();
    }

    @Test
    void namesAndAltersAreResolvedAcrossFilesInAnyOrder() {
        String[] files = {
            "ALTER QUEUE q WITH RETENTION = ON CREATE SERVICE S ON QUEUE dbo.Q (C)",
            "CREATE CONTRACT C (T SENT BY ANY)",
            "CREATE QUEUE Q CREATE MESSAGE TYPE T"
        };
        Catalog applied = OfflineCatalog.applied(files);
        assertThat(applied.queue("Q").orElseThrow().retention()).isTrue();
        assertThat(changes(applied, files)).isEmpty();
    }

    @Test
    void aTeardownBeforeTheSetupLeavesNoTrace() {
        String teardown = "ALTER QUEUE Q WITH STATUS = OFF DROP QUEUE Q";
        assertThat(OfflineCatalog.applied(teardown, "CREATE QUEUE Q")
                        .queue("Q")
                        .orElseThrow()
                        .enabled())
                .isTrue();
        assertThat(changes(Samples.fresh(), teardown)).isEmpty();
    }

    @Test
    void objectsThatAreNotMentionedStayAndKeepTheirsFromBeingDropped() {
        Catalog stored = OfflineCatalog.applied("CREATE QUEUE Q CREATE SERVICE S ON QUEUE Q");
        assertThat(changes(stored, "CREATE QUEUE Other")).containsExactly("CREATE QUEUE Other");
        assertThatThrownBy(() -> changes(stored, "DROP QUEUE Q"))
                .hasMessageContaining("the service 'S' uses it")
                .hasMessageEndingWith("(error 3716)");
    }

    @Test
    void aGuardProtectsWhatExistsAndSaysSo() {
        ApplyPlan plan = OfflineCatalog.plan(
                OfflineCatalog.applied("CREATE QUEUE Q"),
                "IF OBJECT_ID('dbo.Q') IS NULL CREATE QUEUE Q WITH RETENTION = ON");
        assertThat(plan.changes()).isEmpty();
        assertThat(plan.findings()).singleElement().asString().contains("an IF keeps from running");
    }

    @Test
    void createOrElseAlterChangesNothingTheSecondTime() {
        String script =
                "IF NOT EXISTS (SELECT 1 FROM sys.service_queues WHERE name = 'Q') CREATE QUEUE Q ELSE ALTER QUEUE Q WITH RETENTION = ON";
        assertThat(changes(OfflineCatalog.applied(script), script)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "IF (SELECT 1 FROM sys.services WHERE [name] = N'S') IS NOT NULL",
                "IF EXISTS (SELECT * FROM sys.service_queues q INNER JOIN sys.schemas s ON s.schema_id = q.schema_id WHERE q.name = 'q' AND s.name = 'sales')",
                "IF EXISTS (SELECT * FROM Shop.sys.objects WITH (NOLOCK) WHERE object_id = OBJECT_ID(N'Shop.[sales].Q') AND type IN (N'SQ'))",
                "IF NOT EXISTS (SELECT * FROM sys.services WHERE name = 's') AND OBJECT_ID('sales.Q', 'U') IS NULL",
                "IF NOT EXISTS (SELECT * FROM INFORMATION_SCHEMA.ROUTINES r WHERE r.ROUTINE_NAME = 'P')",
                "IF (SELECT COUNT(*) FROM sys.services WHERE service_id > 65535) = 1",
                "DECLARE @on BIT SELECT @on = is_broker_enabled FROM sys.databases WHERE database_id = DB_ID() IF @@ROWCOUNT = 0 RETURN IF @on = 1"
            })
    void guardsAreEvaluated(String guard) {
        Catalog stored = OfflineCatalog.applied("CREATE QUEUE sales.Q CREATE SERVICE S ON QUEUE sales.Q");
        assertThat(changes(stored, guard + " CREATE QUEUE Yes ELSE CREATE QUEUE No"))
                .containsExactly("CREATE QUEUE Yes");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"IF @@SERVERNAME = 'live'", "DECLARE @n INT = 0 EXEC Count1 @n OUTPUT IF @n = 0", "WHILE 1 = 1"})
    void aGuardThatCannotBeEvaluatedIsNotGuessed(String guard) {
        assertThatThrownBy(() -> OfflineCatalog.applied(guard + " CREATE QUEUE Q"))
                .hasMessageContaining("cannot be worked out");
    }

    @Test
    void aRoutesLifetimeDoesNotStartAgain() {
        List<Script> scripts = OfflineCatalog.read(Samples.EVERYTHING);
        assertThat(OfflineCatalog.plan(
                                OfflineCatalog.applied(Samples.EVERYTHING), scripts, OfflineCatalog.NOW.plusSeconds(60))
                        .changes())
                .isEmpty();
    }
}
