package io.parley.engine.patterns;

import io.parley.BrokerException;
import io.parley.Channel;
import io.parley.Message;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.send.Deduplication;
import io.parley.engine.model.Limits;
import io.parley.internal.ExactText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A channel as applications see it. */
record ChannelHandle(Dialogs dialogs, ChannelAddress address) implements Channel {
    @Override
    public void sendAll(List<Message> messages) {
        List<Message> all = Limits.batch(messages);
        List<ChannelAddress> recipients = List.of(address);
        dialogs.run(op -> {
            enter(op);
            address.requireAccepted(op);
            String scope = Deduplication.between(address.fromService(), address.toService());
            ChannelSend.post(op, address.contract(), all, scope, message -> recipients, ChannelSend.Detour.NONE);
        });
    }

    @Override
    public void schedule(String name, Message message) {
        checkName(name);
        if (message == null) {
            throw new BrokerException("The message to schedule is null; give one, or use cancel.");
        }
        dialogs.run(op -> {
            enter(op);
            NamedMessages.schedule(op, address, name, message);
        });
    }

    @Override
    public boolean cancel(String name) {
        checkName(name);
        return dialogs.call(op -> {
            enter(op);
            ChannelSides.serviceId(op.catalog(), address.fromService(), address.contract());
            return NamedMessages.cancel(op, address, name);
        });
    }

    private void enter(Operation op) {
        op.locks().enter();
        dialogs.permits().requireBeginning(op, address.fromService(), address.toService(), address.contract());
    }

    private static void checkName(@Nullable String name) {
        if (name == null || name.isEmpty() || name.length() > Message.MAX_KEY_LENGTH) {
            throw new BrokerException(
                    "A message's name must be text of 1 to " + Message.MAX_KEY_LENGTH + " characters.");
        }
        ExactText.STORED.require("A message's name", name);
    }

    @Override
    public String toString() {
        return "Channel[" + address.fromService() + " to " + address.toService() + " on " + address.contract() + "]";
    }
}
