package io.parley.bench.app;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.BrokerConnectionFactory;
import io.parley.Channel;
import io.parley.Dialog;
import io.parley.Message;
import io.parley.MessageTypes;
import io.parley.it.app.ServerTransactions;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Parley, on dialogs that stay open. Each queue has a service of its own name. */
final class ParleySubject implements Subject {
    private final BrokerConnectionFactory factory = ServerTransactions.lookUp("java:/eis/parley");
    private final Map<String, UUID> dialogs = new ConcurrentHashMap<>();

    @Override
    public ApplicationTable rows() {
        return ApplicationTable.LOCAL;
    }

    @Override
    public void send(String queue, int lane, int count) {
        try (BrokerConnection connection = factory.createConnection()) {
            UUID handle = dialogs.get(queue + "/" + lane);
            Dialog dialog = handle != null
                    ? connection.dialog(handle)
                    : connection.newDialog("sender", queue).begin();
            dialogs.put(queue + "/" + lane, dialog.handle());
            dialog.sendAll(Collections.nCopies(count, Message.of(MessageTypes.DEFAULT, Body.bytes(BODY))));
        }
    }

    void sendWithoutKeys(String queue, int count) {
        try (BrokerConnection connection = factory.createConnection()) {
            connection
                    .channel("sender", queue, "DEFAULT")
                    .sendAll(Collections.nCopies(count, Message.of(MessageTypes.DEFAULT, Body.bytes(BODY))));
        }
    }

    /** Named messages that fall due long after the run. */
    void schedule(String queue, int first, int count) {
        Message reminder = Message.of(MessageTypes.DEFAULT, Body.bytes(BODY)).withDelay(Duration.ofDays(30));
        try (BrokerConnection connection = factory.createConnection()) {
            Channel channel = connection.channel("sender", queue, "DEFAULT");
            for (int i = first; i < first + count; i++) {
                channel.schedule("reminder " + i, reminder);
            }
        }
    }

    @Override
    public void request() {
        try (BrokerConnection connection = factory.createConnection()) {
            connection.newDialog("reply", "request").begin().send(MessageTypes.DEFAULT, Body.bytes(BODY));
        }
    }

    <T> T with(Function<BrokerConnection, T> work) {
        try (BrokerConnection connection = factory.createConnection()) {
            return work.apply(connection);
        }
    }
}
