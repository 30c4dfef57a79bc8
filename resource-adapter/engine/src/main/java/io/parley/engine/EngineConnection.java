package io.parley.engine;

import io.parley.BrokerAdmin;
import io.parley.BrokerConnection;
import io.parley.BrokerException;
import io.parley.BrokerQueue;
import io.parley.Channel;
import io.parley.Dialog;
import io.parley.DialogBuilder;
import io.parley.Message;
import io.parley.Side;
import io.parley.Topic;
import io.parley.engine.activation.Activation;
import io.parley.engine.dialog.CallErrors;
import io.parley.engine.dialog.DialogHandle;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.NewDialog;
import io.parley.engine.dialog.send.Sending;
import io.parley.engine.model.Handles;
import io.parley.engine.model.Limits;
import io.parley.engine.patterns.ChannelsAndTopics;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The engine's {@link BrokerConnection}. It has no state of its own but whether it is closed. */
final class EngineConnection implements BrokerConnection {
    private final Dialogs dialogs;
    private final Activation activation;
    private final ChannelsAndTopics patterns;
    private final BrokerAdmin admin;
    private boolean closed;

    EngineConnection(Dialogs dialogs, Activation activation, ChannelsAndTopics patterns, BrokerAdmin admin) {
        this.patterns = patterns;
        this.dialogs = dialogs;
        this.activation = activation;
        this.admin = admin;
    }

    @Override
    public DialogBuilder newDialog(String fromService, String toService) {
        requireOpen();
        return new NewDialog(dialogs, fromService, toService);
    }

    @Override
    public Dialog dialog(UUID handle) {
        requireOpen();
        if (handle == null) {
            throw CallErrors.nullHandle();
        }
        return new DialogHandle(dialogs, handle);
    }

    @Override
    public Optional<Dialog> findDialog(UUID conversationId, Side side) {
        requireOpen();
        return dialogs.call(op -> op.sides().find(Handles.of(conversationId, side)))
                .filter(found -> found.side() == side)
                .map(found -> new DialogHandle(dialogs, found));
    }

    @Override
    public BrokerQueue queue(String name) {
        requireOpen();
        if (name == null) {
            throw new BrokerException("The queue's name is null; give one.");
        }
        return activation.queue(name);
    }

    @Override
    public Channel channel(String fromService, String toService, String contract) {
        requireOpen();
        return patterns.channel(fromService, toService, contract);
    }

    @Override
    public Topic topic(String name) {
        requireOpen();
        return patterns.topic(name);
    }

    @Override
    public void send(Collection<? extends Dialog> targets, Message message) {
        requireOpen();
        Limits.checkBatch(targets, "dialogs");
        List<UUID> handles = targets.stream().map(DialogHandle::handleOf).toList();
        dialogs.run(op -> {
            handles.forEach(handle -> dialogs.permits().requireSending(op, handle));
            Sending.send(op, handles, List.of(message));
        });
    }

    @Override
    public BrokerAdmin admin() {
        requireOpen();
        return admin;
    }

    @Override
    public void close() {
        closed = true;
    }

    private void requireOpen() {
        if (closed) {
            throw new BrokerException("This BrokerConnection has been closed; create another from the factory.");
        }
    }
}
