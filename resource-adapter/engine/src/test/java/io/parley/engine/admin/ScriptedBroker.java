package io.parley.engine.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.parley.BrokerAdmin;
import io.parley.BrokerException;
import io.parley.engine.Engine;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.model.NetworkSettings;
import io.parley.engine.model.definition.BuiltIns;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Route;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.OnEachDatabase;
import io.parley.engine.testing.TestPlatform;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;

/** One broker on each database for a whole test class, emptied before each test. */
@ParameterizedClass
@OnEachDatabase
@Timeout(120)
public abstract class ScriptedBroker {
    protected static final String SHOP = """
            CREATE MESSAGE TYPE Request
            CREATE MESSAGE TYPE Reply
            CREATE CONTRACT Asking (Request SENT BY INITIATOR, Reply SENT BY TARGET)
            CREATE QUEUE ClientQueue
            CREATE QUEUE ShopQueue
            CREATE SERVICE Client ON QUEUE ClientQueue
            CREATE SERVICE Shop ON QUEUE ShopQueue (Asking)
            """;
    protected static final String BEGIN = """
            DECLARE @h UNIQUEIDENTIFIER
            BEGIN DIALOG @h FROM SERVICE Client TO SERVICE 'Shop' ON CONTRACT Asking WITH ENCRYPTION = OFF
            """;
    protected static final String ASK = BEGIN + "SEND ON CONVERSATION @h MESSAGE TYPE Request (N'tea')\n";

    protected static TestPlatform platform;
    protected static Engine engine;

    @Parameter
    protected DatabaseKind kind;

    @BeforeParameterizedClassInvocation
    static void start(DatabaseKind kind) {
        platform = new TestPlatform(kind.newDatabase());
        engine = Engine.start(
                EngineSettings.DEFAULT.withHousekeeping(false).withNetwork(NetworkSettings.DEFAULT.withEnabled(false)),
                platform.host());
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        if (platform != null) {
            engine.close();
            platform.close();
            platform.database().close();
            platform = null;
        }
    }

    @BeforeEach
    protected void empty() {
        engine.definitions().newBroker();
        engine.definitions().change(stored -> {
            Catalog rest = stored;
            for (ObjectKind each : ObjectKind.values()) {
                for (Definition definition : stored.all(each, Definition.class)) {
                    rest = BuiltIns.isFixed(definition.key()) ? rest : rest.without(definition.key());
                }
            }
            return rest.with(Route.AUTO_CREATED_LOCAL);
        });
    }

    protected static BrokerAdmin admin() {
        return engine.createConnection().admin();
    }

    /** The rows of all results, each as its cells with a bar between them. */
    protected static List<String> run(String script) {
        return admin().execute(script).stream()
                .flatMap(table -> table.rows().stream())
                .map(row -> row.stream()
                        .map(cell ->
                                cell instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : String.valueOf(cell))
                        .collect(Collectors.joining("|")))
                .toList();
    }

    protected static BrokerException failure(String script) {
        Throwable thrown = catchThrowable(() -> admin().execute(script));
        assertThat(thrown).isInstanceOf(BrokerException.class);
        return (BrokerException) thrown;
    }
}
