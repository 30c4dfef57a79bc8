package io.parley.engine.patterns;

import io.parley.Message;
import io.parley.Side;
import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.send.Arrivals;
import io.parley.engine.dialog.send.Deduplication;
import io.parley.engine.dialog.send.Sending;
import io.parley.engine.model.Counter;
import io.parley.engine.model.Payload;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** One call of send or publish. All is checked before anything is written, so a refusal leaves the transaction usable. */
final class ChannelSend {
    /** What else happens to the messages on their way. The defaults do nothing. */
    interface Detour {
        Detour NONE = new Detour() {};

        /** Returns the copies whose keys must be locked. */
        default List<ChannelMessage> begin(List<Payload> messages, List<ChannelMessage> copies) {
            return copies;
        }

        /** A message is no repeat. */
        default void accepted(Payload message) {}

        /** Returns those of the copies that are to be sent now. */
        default List<ChannelMessage> finish(List<ChannelMessage> copies) {
            return copies;
        }
    }

    private ChannelSend() {}

    /**
     * Stores the bodies, and throws unless the messages are right by this broker's definitions. That holds wherever they
     * are going, since one that was refused on arrival would take its key's dialog down with it.
     */
    static List<Payload> accept(Operation op, String contract, List<Message> messages) {
        messages.forEach(message -> Sending.checkType(op.catalog(), contract, Side.INITIATOR, message.type()));
        return op.transaction()
                .harmlessly(() -> Sending.payloads(
                        op, messages, payload -> Arrivals.refusal(op, contract, Side.INITIATOR, payload)));
    }

    /**
     * Sends each message to all its recipients, unless it is a repeat.
     *
     * @param scope what deduplication ids are unique within
     */
    static void post(
            Operation op,
            String contract,
            List<Message> messages,
            String scope,
            Function<Message, List<ChannelAddress>> recipients,
            Detour detour) {
        List<Payload> payloads = accept(op, contract, messages);
        List<List<ChannelMessage>> copies = IntStream.range(0, messages.size())
                .mapToObj(place -> recipients.apply(messages.get(place)).stream()
                        .map(address -> ChannelMessage.of(op, address, payloads.get(place)))
                        .toList())
                .toList();
        // Keys before ids, as a dialog's group comes before them, or a repeat could deadlock with its original.
        LockedKeys lanes = LockedKeys.lock(
                op, detour.begin(payloads, copies.stream().flatMap(List::stream).toList()), true);
        BitSet repeats = Deduplication.repeats(op, scope, messages);
        List<ChannelMessage> parcels = new ArrayList<>();
        for (int place = 0; place < messages.size(); place++) {
            if (!repeats.get(place)) {
                detour.accepted(payloads.get(place));
            }
            List<ChannelMessage> wanted = repeats.get(place) ? List.of() : copies.get(place);
            if (wanted.isEmpty()) {
                Bodies.release(op, payloads.get(place));
            } else {
                parcels.add(wanted.get(0));
                wanted.subList(1, wanted.size())
                        .forEach(copy -> parcels.add(
                                new ChannelMessage(copy.address(), copy.lane(), Bodies.copy(op, copy.payload()))));
            }
        }
        op.meters().add(Counter.SENDS, 1);
        lanes.send(detour.finish(parcels));
    }
}
