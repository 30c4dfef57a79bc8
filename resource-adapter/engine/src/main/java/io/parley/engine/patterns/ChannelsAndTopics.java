package io.parley.engine.patterns;

import io.parley.BrokerException;
import io.parley.Channel;
import io.parley.Topic;
import io.parley.engine.activation.background.Housekeeper;
import io.parley.engine.dialog.DialogKind;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.send.Deduplication;
import io.parley.engine.store.PendingWork;
import org.jspecify.annotations.Nullable;

/** The way in to one broker's channels and topics. */
public final class ChannelsAndTopics {
    /** What the broker's {@link Dialogs} must be given. */
    public static final DialogKind CHANNELS = new ChannelKind();

    private final Dialogs dialogs;
    private final Subscribers subscribers = new Subscribers();

    public ChannelsAndTopics(Dialogs dialogs) {
        this.dialogs = dialogs;
    }

    public Channel channel(String fromService, String toService, String contract) {
        return new ChannelHandle(dialogs, ChannelAddress.of(fromService, toService, contract));
    }

    public Topic topic(@Nullable String name) {
        if (name == null) {
            throw new BrokerException("The topic's name is null; give one.");
        }
        return new TopicHandle(dialogs, subscribers, name);
    }

    /** For NEW_BROKER: what a copy has yet to send is the original's to send. */
    public static void abandonUnsent(Operation op) {
        String why = "It was there before NEW_BROKER.";
        Outbox.abandon(op, why);
        NamedMessages.abandon(op, why);
        CatchingUp.abandon(op, why);
    }

    public void addChoresTo(Housekeeper housekeeper) {
        housekeeper.add("moving the outbox's rows", PendingWork.OUTBOX_ROWS, () -> dialogs.call(Outbox::moveSome));
        housekeeper.add("firing schedules", new Schedules(dialogs));
        housekeeper.add(
                "sending named messages", PendingWork.NAMED_MESSAGES, () -> dialogs.call(NamedMessages::sendSome));
        housekeeper.add("keeping topics' history", new HistoryUpkeep(dialogs));
        housekeeper.add("renewing channels' dialogs", PendingWork.MESSAGES, () -> dialogs.call(Renewal::reviewSome));
        housekeeper.add(
                "forgetting deduplication ids", PendingWork.EXPIRED_IDS, () -> dialogs.call(Deduplication::forgetSome));
    }
}
