package io.parley.engine.dialog;

import io.parley.BrokerError;
import io.parley.ConversationGroup;
import io.parley.Dialog;
import io.parley.DialogState;
import io.parley.Message;
import io.parley.Side;
import io.parley.engine.dialog.send.Sending;
import io.parley.engine.model.Handles;
import io.parley.engine.model.Limits;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.definition.Service;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A side of a dialog as applications see it. It remembers only what cannot change, and its group once it has ended. */
public final class DialogHandle implements Dialog {
    private final Dialogs dialogs;
    private final UUID handle;
    private volatile @Nullable StoredSide lastSeen;

    public DialogHandle(Dialogs dialogs, UUID handle) {
        this.dialogs = dialogs;
        this.handle = handle;
    }

    public DialogHandle(Dialogs dialogs, StoredSide side) {
        this(dialogs, side.handle());
        this.lastSeen = side;
    }

    /** The handle of a dialog that an application has passed in. */
    public static UUID handleOf(@Nullable Dialog dialog) {
        if (dialog == null) {
            throw CallErrors.nullHandle();
        }
        return dialog.handle();
    }

    public Dialogs dialogs() {
        return dialogs;
    }

    @Override
    public void sendAll(List<Message> messages) {
        List<Message> all = Limits.batch(messages);
        dialogs.run(op -> {
            dialogs.permits().requireSending(op, handle);
            Sending.send(op, List.of(handle), all);
        });
    }

    @Override
    public void end() {
        allow("END CONVERSATION");
        run(op -> Ending.end(op, noted(op.lockToEnd(handle)), null));
    }

    @Override
    public void endWithError(int code, String description) {
        allow("END CONVERSATION");
        BrokerError error = ErrorBodies.checked(code, description);
        run(op -> Ending.end(op, noted(op.lockToEnd(handle)), error));
    }

    @Override
    public void endWithCleanup() {
        dialogs.permits().requireControl(dialogs);
        dialogs.run(op -> {
            // An operator may need this for a dialog of any kind whose other broker has gone for good.
            if (UncommittedSends.of(op).hasReceived()) {
                allow("END CONVERSATION");
            }
            Ending.cleanUp(op, noted(op.lock(handle)));
        });
    }

    @Override
    public void setTimer(Duration timeout) {
        allow("BEGIN CONVERSATION TIMER");
        run(op -> Timers.set(op, handle, timeout));
    }

    @Override
    public void moveTo(UUID groupId) {
        allow("MOVE CONVERSATION");
        if (groupId == null) {
            throw CallErrors.nullGroup();
        }
        run(op -> noted(Moving.move(op, handle, groupId)));
    }

    @Override
    public String transmissionStatus() {
        return dialogs.call(op -> op.storage().transmissionQueue().status(handle))
                .orElse("");
    }

    @Override
    public ConversationGroup group() {
        StoredSide side = read().filter(found -> !found.isClosed()).orElse(lastSeen);
        if (side == null || side.isClosed()) {
            throw CallErrors.unknownHandle(handle);
        }
        return new GroupHandle(dialogs, side.group());
    }

    @Override
    public UUID handle() {
        return handle;
    }

    @Override
    public UUID conversationId() {
        return Handles.conversationId(handle);
    }

    @Override
    public DialogState state() {
        return read().map(side -> side.state(dialogs.store().clock().millis())).orElse(DialogState.CLOSED);
    }

    @Override
    public Side side() {
        return Handles.side(handle);
    }

    @Override
    public String service() {
        StoredSide side = known();
        return dialogs.store()
                .catalog()
                .find(side.terms().serviceId(), Service.class)
                .map(Service::name)
                .orElseGet(() -> dialogs.call(op -> op.serviceName(side)));
    }

    @Override
    public String farService() {
        return known().terms().farService();
    }

    @Override
    public String contract() {
        return known().terms().contract();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof DialogHandle that && handle.equals(that.handle);
    }

    @Override
    public int hashCode() {
        return handle.hashCode();
    }

    @Override
    public String toString() {
        return "Dialog[" + handle + "]";
    }

    private void allow(String verb) {
        dialogs.kind(handle).allow(handle, verb);
    }

    private void run(Consumer<Operation> verb) {
        dialogs.run(op -> {
            dialogs.permits().requireSide(op, handle);
            verb.accept(op);
        });
    }

    private StoredSide known() {
        StoredSide side = lastSeen;
        return side != null ? side : read().orElseThrow(() -> CallErrors.unknownHandle(handle));
    }

    private Optional<StoredSide> read() {
        return dialogs.call(op -> op.sides().find(handle)).map(this::noted);
    }

    private StoredSide noted(StoredSide side) {
        if (lastSeen == null || !side.isClosed()) {
            lastSeen = side;
        }
        return side;
    }
}
