package io.parley.console.draw;

import io.parley.Side;
import io.parley.console.text.Formats;
import io.parley.engine.admin.browse.DialogHistory;
import io.parley.engine.admin.browse.NamedSide;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Queue;
import java.util.Optional;
import java.util.UUID;

/**
 * The box above one side of a dialog's diagram.
 *
 * @param state that of its side, or why this broker has none
 * @param style as in {@link ServiceMap.Node}
 */
public record Lifeline(String state, String style) {
    public static Lifeline of(DialogHistory history, Side side, Catalog catalog) {
        NamedSide own = history.parties().get(side);
        if (own != null) {
            return new Lifeline(Formats.words(own.state()), "service");
        }
        Optional<Queue> queue =
                catalog.service(history.service(side)).flatMap(service -> catalog.queue(service.queue()));
        Optional<StoredSide.Standing> peer = Optional.ofNullable(
                        history.parties().get(side.opposite()))
                .map(party -> party.stored().standing());
        Optional<UUID> broker = peer.map(StoredSide.Standing::farBroker);
        if (broker.isPresent() && !broker.get().equals(catalog.broker().id())) {
            return new Lifeline("In another broker", "far");
        }
        if (queue.isEmpty()) {
            return new Lifeline("Not in this broker", "far");
        }
        if (peer.isEmpty() || peer.get().farIsLocal() || side == Side.INITIATOR) {
            return new Lifeline("Ended", "service");
        }
        return queue.get().enabled()
                ? new Lifeline("Nothing has arrived yet", "service")
                : new Lifeline("Its queue is off", "service off");
    }
}
