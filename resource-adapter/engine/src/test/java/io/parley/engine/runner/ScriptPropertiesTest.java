package io.parley.engine.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import io.parley.Validation;
import io.parley.engine.catalog.Export;
import io.parley.engine.model.definition.BrokerIdentity;
import io.parley.engine.model.definition.BrokerPriority;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Certificate;
import io.parley.engine.model.definition.Contract;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.Endpoint;
import io.parley.engine.model.definition.EventNotification;
import io.parley.engine.model.definition.Login;
import io.parley.engine.model.definition.MessageType;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.ObjectName;
import io.parley.engine.model.definition.Permission;
import io.parley.engine.model.definition.PoisonHandling;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.QueueName;
import io.parley.engine.model.definition.Rate;
import io.parley.engine.model.definition.RemoteServiceBinding;
import io.parley.engine.model.definition.Route;
import io.parley.engine.model.definition.SchemaCollection;
import io.parley.engine.model.definition.Service;
import io.parley.engine.model.definition.User;
import io.parley.engine.runner.apply.ScriptCheck;
import io.parley.engine.script.Samples;
import io.parley.engine.script.finding.ScriptException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;

class ScriptPropertiesTest {
    private static final String SESSION = """
            :setvar Name "Q"
            DECLARE @h UNIQUEIDENTIFIER = NEWID(), @t NVARCHAR(MAX) = N'a' + CAST(1.5 * -2 AS VARCHAR(9)), @rows TABLE (n INT)
            IF NOT EXISTS (SELECT TOP (1) * FROM sys.service_queues q LEFT JOIN sys.schemas s ON s.schema_id = q.schema_id WHERE q.name LIKE '[a-z]%' ORDER BY 1)
                AND CASE LEN(SUBSTRING(@t, 1, 2)) WHEN 2 THEN OBJECT_ID('a.b') ELSE DATEDIFF(DAY, '20300101', GETDATE()) END IS NULL
            BEGIN CREATE QUEUE $(Name) END ELSE BEGIN TRY ALTER SERVICE [//shop/Orders] (DROP CONTRACT [DEFAULT]) END TRY BEGIN CATCH THROW END CATCH
            SELECT @t = MAX(CONVERT(XML, name)) FROM sys.services /* all */ WHERE service_id IN (1, 2) -- few
            BEGIN DIALOG @h FROM SERVICE A TO SERVICE 'B' WITH LIFETIME = 5 SEND ON CONVERSATION @h (0x01)
            WAITFOR (RECEIVE TOP (1) @h = conversation_handle FROM Q), TIMEOUT 1; END CONVERSATION @h WITH ERROR = 1 DESCRIPTION = 'x'
            ALTER DATABASE D SET NEW_BROKER WITH NO_WAIT
            GO 2
            """;
    private static final List<String> PIECES = Pattern.compile("\\w+|\\s+|.")
            .matcher(Samples.EVERYTHING + SESSION + "\u2019\u2013\uD83D\uDE00\u0663 99999999999999999999 NULL")
            .results()
            .map(MatchResult::group)
            .toList();

    @Provide
    Arbitrary<List<String>> names() {
        Arbitrary<String> piece = Arbitraries.of(
                "a",
                "B",
                " ",
                ".",
                "[",
                "]",
                "'",
                "\"",
                "$(x)",
                "$",
                "--",
                "/*",
                "\nGO\n",
                "\n:r x\n",
                "é",
                "\u2019",
                "\uD83D\uDE00",
                ";",
                "@",
                "DEFAULT",
                "dbo");
        return piece.list()
                .ofMinSize(1)
                .ofMaxSize(5)
                .map(parts -> String.join("", parts))
                .filter(name -> !name.isBlank() && !name.equalsIgnoreCase("DEFAULT") && !name.equalsIgnoreCase("dbo"))
                .list()
                .uniqueElements(name -> name.toLowerCase(Locale.ROOT));
    }

    @Property(seed = "4022", tries = 60)
    void anExportGivesAnEmptyBrokerTheSameDefinitions(@ForAll("names") @Size(8) List<String> names, @ForAll long seed) {
        Catalog original = catalog(names, new Random(seed));
        String script = Export.script(original);
        for (Catalog copy : List.of(OfflineCatalog.applied(script), OfflineCatalog.executed(Samples.fresh(), script))) {
            assertThat(OfflineCatalog.definitions(copy)).as(script).isEqualTo(OfflineCatalog.definitions(original));
            assertThat(copy.broker()).isEqualTo(original.broker());
        }
        assertThat(OfflineCatalog.plan(original.storedAs(2), script).changes()).isEmpty();
    }

    @Property(seed = "4022", tries = 500)
    void aMutatedScriptGivesFindingsAndNothingWorse(@ForAll long seed) {
        var random = new Random(seed);
        List<String> pieces = new ArrayList<>(PIECES.subList(0, PIECES.size() - 8));
        for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
            int at = random.nextInt(pieces.size());
            String other = PIECES.get(random.nextInt(PIECES.size()));
            switch (random.nextInt(4)) {
                case 0 -> pieces.set(at, "");
                case 1 -> pieces.set(at, other);
                case 2 -> pieces.add(at, " " + other + " ");
                default -> pieces.set(at, pieces.get(at).repeat(2 + random.nextInt(300)));
            }
        }
        String text = String.join("", pieces);
        assertTimeoutPreemptively(Duration.ofMinutes(1), () -> {
            assertThat(ScriptCheck.of(OfflineCatalog.read(text)).findings())
                    .allMatch(finding ->
                            finding.at().line() > 0 && !finding.message().isBlank());
            Throwable thrown = catchThrowable(() -> OfflineCatalog.applied(text));
            if (thrown != null) {
                assertThat(thrown).as(text).isInstanceOf(ScriptException.class);
            }
        });
    }

    private static List<Definition> objects(List<String> names, Random random) {
        Supplier<String> any = () -> names.get(random.nextInt(names.size()));
        Supplier<String> maybe = () -> random.nextBoolean() ? null : any.get();
        String schema =
                "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'><!-- $(x) --><xs:element name='e%d'/></xs:schema>";
        List<Definition> all = new ArrayList<>();
        for (String name : names) {
            var queue = new QueueName(random.nextBoolean() ? "dbo" : any.get(), name);
            Validation validation = Validation.values()[random.nextInt(4)];
            var poison = new PoisonHandling(
                    random.nextBoolean(),
                    1 + random.nextInt(9),
                    Duration.ofMillis(random.nextInt(3) * 500L),
                    Duration.ofSeconds(random.nextBoolean() ? 300 : 7),
                    PoisonHandling.Action.values()[random.nextInt(3)]);
            var activation = new Queue.Activation(
                    random.nextBoolean(),
                    queue.bracketed(),
                    random.nextBoolean() ? null : random.nextInt(9),
                    random.nextBoolean() ? "OWNER" : "'" + name + "'",
                    random.nextBoolean()
                            ? null
                            : new Rate(1 + random.nextInt(9), Rate.Period.values()[random.nextInt(3)]));
            all.addAll(List.of(
                    new User(name, maybe.get(), null),
                    new Certificate(
                            name,
                            maybe.get(),
                            new Certificate.Request(any.get(), null, random.nextBoolean() ? null : OfflineCatalog.NOW),
                            null,
                            random.nextBoolean()),
                    new Login(name, any.get()),
                    new SchemaCollection(
                            "c" + name,
                            List.of(schema.formatted(1), schema.formatted(2)).subList(0, 1 + random.nextInt(2))),
                    new MessageType(
                            name, maybe.get(), validation, validation == Validation.VALID_XML ? "c" + any.get() : null),
                    new Contract(
                            name,
                            maybe.get(),
                            Map.of(
                                    any.get(),
                                    Contract.SentBy.INITIATOR,
                                    "DEFAULT",
                                    Contract.SentBy.values()[random.nextInt(3)])),
                    new Queue(
                            queue,
                            random.nextBoolean(),
                            null,
                            random.nextBoolean(),
                            random.nextBoolean() ? null : activation,
                            poison),
                    new Service(
                            name, maybe.get(), queue, random.nextBoolean() ? Set.of() : Set.of(any.get(), "DEFAULT")),
                    new BrokerPriority(name, maybe.get(), maybe.get(), name, 1 + random.nextInt(10)),
                    new EventNotification(
                            any.get(),
                            queue,
                            Set.of(EventNotification.Event.BROKER_QUEUE_DISABLED),
                            any.get(),
                            random.nextBoolean() ? null : new UUID(1, 2),
                            random.nextBoolean()),
                    new Route(
                            name,
                            maybe.get(),
                            maybe.get(),
                            null,
                            random.nextBoolean() ? null : new Route.Lifetime(9, OfflineCatalog.NOW.plusSeconds(9)),
                            "TCP://localhost:4022",
                            null),
                    new RemoteServiceBinding(name, maybe.get(), name, any.get(), random.nextBoolean()),
                    new Permission("RECEIVE", ObjectName.of(queue), any.get(), random.nextBoolean()),
                    new Permission("SEND", ObjectName.of(ObjectKind.SERVICE, name), any.get(), random.nextBoolean())));
        }
        return all;
    }

    private static Catalog catalog(List<String> names, Random random) {
        Supplier<String> any = () -> names.get(random.nextInt(names.size()));
        Supplier<String> maybe = () -> random.nextBoolean() ? null : any.get();
        List<Definition> all = objects(names, random);
        all.add(new Endpoint(
                any.get(),
                maybe.get(),
                Endpoint.State.values()[random.nextInt(3)],
                5000,
                random.nextBoolean() ? null : "::1",
                maybe.get(),
                Endpoint.Encryption.values()[random.nextInt(3)],
                random.nextBoolean(),
                random.nextInt(99)));
        Catalog catalog = Samples.fresh()
                .withBroker(
                        new BrokerIdentity(Samples.fresh().broker().id(), random.nextBoolean(), random.nextBoolean()));
        for (Definition definition : all) {
            catalog = catalog.with(definition);
        }
        return random.nextBoolean() ? catalog : catalog.without(Route.AUTO_CREATED_LOCAL.key());
    }
}
