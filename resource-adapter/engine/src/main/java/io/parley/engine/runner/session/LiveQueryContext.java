package io.parley.engine.runner.session;

import io.parley.BrokerConnection;
import io.parley.BrokerQueue;
import io.parley.ReceivedMessage;
import io.parley.engine.catalog.DraftCatalog;
import io.parley.engine.catalog.ImmediateDdl;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.change.Definitions;
import io.parley.engine.dialog.send.LocalTransmitter;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.QueueName;
import io.parley.engine.model.view.CatalogAtTime;
import io.parley.engine.model.view.MessageViews;
import io.parley.engine.model.view.MessageViews.Queued;
import io.parley.engine.patterns.ChannelsAndTopics;
import io.parley.engine.runner.ddl.KeySteps;
import io.parley.engine.runner.query.QueryContext;
import io.parley.engine.runner.query.RowSource;
import io.parley.engine.script.statement.Ddl;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A running broker, as one session sees it. */
public final class LiveQueryContext implements QueryContext {
    private final Dialogs dialogs;
    private final Definitions definitions;
    private final RunningServers servers;
    private final BrokerConnection connection;
    private @Nullable DraftCatalog known;
    private boolean behind;

    public LiveQueryContext(
            Dialogs dialogs, Definitions definitions, BrokerConnection connection, RunningServers servers) {
        this.servers = servers;
        this.dialogs = dialogs;
        this.definitions = definitions;
        this.connection = connection;
    }

    Dialogs dialogs() {
        return dialogs;
    }

    BrokerConnection connection() {
        return connection;
    }

    /** Notes that the definitions have changed, or that time has passed. */
    public void fallBehind() {
        behind = true;
    }

    /** Does now what background work would soon do, so that what the next statement finds is not left to a race. */
    void catchUp() {
        if (!behind || dialogs.store().transactions().exists()) {
            return;
        }
        behind = false;
        var transmitter = new LocalTransmitter(dialogs);
        boolean more = true;
        while (more) {
            more = transmitter.step();
        }
    }

    /** Runs one statement of DDL. */
    void define(Ddl ddl, Ddl.Context around) {
        fallBehind();
        known = dialogs.call(op -> {
            DraftCatalog changed = ImmediateDdl.run(draftOf(definitions.lock()), ddl, around);
            Catalog stored = definitions.change(current -> changed.catalog());
            List<Ddl.BrokerOption> options = ddl instanceof Ddl.SetBroker set ? set.options() : List.of();
            if (options.contains(Ddl.BrokerOption.NEW_BROKER)) {
                ChannelsAndTopics.abandonUnsent(op);
                definitions.newBroker();
            } else if (options.contains(Ddl.BrokerOption.ERROR_BROKER_CONVERSATIONS)) {
                definitions.errorConversations();
            } else if (options.contains(Ddl.BrokerOption.ENABLE_BROKER)) {
                definitions.sameBroker();
            }
            KeySteps.perform(op, around.keySteps(), false);
            return changed.storedAs(stored);
        });
    }

    /** Does what a statement asks of the key store, where it has no definition to change. */
    void performKeySteps(Ddl.Context around) {
        dialogs.run(op -> KeySteps.perform(op, around.keySteps(), true));
    }

    BrokerQueue brokerQueue(QueueName name) {
        return connection.queue(name.bracketed());
    }

    @Override
    public DraftCatalog definitions() {
        DraftCatalog draft = draftOf(definitions.current());
        known = draft;
        return draft;
    }

    @Override
    public Instant now() {
        return Instant.ofEpochMilli(dialogs.store().clock().millis());
    }

    @Override
    public Optional<RowSource<?>> liveView(String name) {
        return new LiveViews(dialogs, servers, moment()).find(name);
    }

    @Override
    public RowSource<?> queue(QueueName name) {
        Map<Integer, List<Queued>> read = new HashMap<>();
        return RowSource.<Queued>searched(wanted -> read.computeIfAbsent(
                        wanted.most(),
                        most -> most == 0
                                ? List.of()
                                : Queued.all(name.toString(), brokerQueue(name).peek(most))))
                .columns(MessageViews.QUEUE, moment());
    }

    /** What a RECEIVE selects from. */
    RowSource<?> received(QueueName name, List<ReceivedMessage> messages) {
        return RowSource.of(() -> Queued.all(name.toString(), messages)).columns(MessageViews.QUEUE, moment());
    }

    @Override
    public String transmissionStatus(UUID handle) {
        return connection.dialog(handle).transmissionStatus();
    }

    private CatalogAtTime moment() {
        return new CatalogAtTime(definitions.current(), dialogs.store().clock().millis());
    }

    /** Indexing the definitions anew for each statement would make a long script take quadratic time. */
    private DraftCatalog draftOf(Catalog catalog) {
        return known != null && known.catalog().version() == catalog.version()
                ? known.storedAs(catalog)
                : DraftCatalog.of(catalog);
    }
}
