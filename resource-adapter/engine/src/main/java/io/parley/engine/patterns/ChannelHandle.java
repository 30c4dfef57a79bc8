package io.parley.engine.patterns;

import io.parley.Channel;
import io.parley.Message;
import io.parley.engine.dialog.Deduplication;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.model.Limits;
import java.util.List;

/** A channel as applications see it. */
record ChannelHandle(Dialogs dialogs, Address address) implements Channel {
    @Override
    public void sendAll(List<Message> messages) {
        List<Message> all = Limits.batch(messages);
        List<Address> recipients = List.of(address);
        dialogs.run(op -> {
            op.locks().enter();
            dialogs.permits().requireBeginning(op, address.fromService(), address.toService(), address.contract());
            address.requireAccepted(op);
            String scope = Deduplication.between(address.fromService(), address.toService());
            Posting.post(op, address.contract(), all, scope, message -> recipients);
        });
    }

    @Override
    public String toString() {
        return "Channel[" + address.fromService() + " to " + address.toService() + " on " + address.contract() + "]";
    }
}
