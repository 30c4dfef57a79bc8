package io.parley.engine.admin.browse;

import io.parley.Side;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.DeadLetter;
import io.parley.engine.model.Handles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/** Pieces a dialog together from its endpoints and from every area of messages. */
final class Histories {
    /** How many messages of one side it reads from each area. */
    static final int MOST = 30;

    private record Timed(long at, History.Step step) {}

    private final Operation op;
    private final UUID conversationId;
    private final Map<Side, Party> parties = new EnumMap<>(Side.class);
    private final List<BrowsedMessage> found = new ArrayList<>();
    private final Set<MessageLocation> lastBeforeCut = new HashSet<>();

    Histories(Operation op, UUID conversationId) {
        this.op = op;
        this.conversationId = conversationId;
    }

    Optional<History> read() {
        for (Side side : Side.values()) {
            UUID handle = Handles.of(conversationId, side);
            op.endpoints().find(handle).ifPresent(endpoint -> parties.put(side, Party.of(op, endpoint)));
            collect(handle);
        }
        List<History.Step> steps = Stream.of(Side.INITIATOR, Side.TARGET)
                .flatMap(sender -> sentBy(sender).stream())
                .sorted(Comparator.comparingLong(Timed::at))
                .map(Timed::step)
                .toList();
        return parties.values().stream()
                .findFirst()
                .map(party ->
                        history(party.endpoint().side(), party.service(), party.farService(), party.contract(), steps))
                .or(() -> addressOfDeadLetter()
                        .map(to -> history(
                                Handles.side(to.handle()), to.toService(), to.fromService(), to.contract(), steps)));
    }

    private History history(Side side, String service, String farService, String contract, List<History.Step> steps) {
        return side == Side.INITIATOR
                ? new History(conversationId, service, farService, contract, parties, steps)
                : new History(conversationId, farService, service, contract, parties, steps);
    }

    private Optional<DeadLetter.Address> addressOfDeadLetter() {
        return found.stream()
                .filter(message -> message.location().area() == MessageArea.DEAD_LETTER)
                .findFirst()
                .flatMap(message ->
                        op.storage().deadLetters().find(message.location().id()))
                .map(DeadLetter::address);
    }

    private void collect(UUID handle) {
        var tables = op.storage().browsing();
        var browsed = new BrowsedMessages(op);
        add(
                tables.places(handle, op.now(), MOST + 1),
                place -> browsed.at(new MessageLocation(MessageArea.QUEUE, handle, place)));
        add(
                tables.deadLettersFor(handle, MOST + 1),
                id -> browsed.at(new MessageLocation(MessageArea.DEAD_LETTER, id, 0)));
        add(
                op.storage().transmissionQueue().first(handle, MOST + 1),
                held -> Optional.of(browsed.unsent(handle, held)));
        add(op.storage().retained().of(handle, MOST + 1), copy -> Optional.of(browsed.retained(copy)));
    }

    private <R> void add(List<R> rows, Function<R, Optional<BrowsedMessage>> reader) {
        Map<UUID, MessageLocation> lastFor = new HashMap<>();
        rows.stream().limit(MOST).flatMap(row -> reader.apply(row).stream()).forEach(message -> {
            found.add(message);
            lastFor.put(message.receiver(), message.location());
        });
        if (rows.size() > MOST) {
            lastBeforeCut.addAll(lastFor.values());
        }
    }

    /** In the order of their numbers, with times that never fall, so that a stable sort keeps that order. */
    private List<Timed> sentBy(Side sender) {
        UUID receiver = Handles.of(conversationId, sender.opposite());
        List<Timed> steps = new ArrayList<>();
        SortedMap<Long, BrowsedMessage> numbered = new TreeMap<>();
        Set<Long> cuts = new HashSet<>();
        for (BrowsedMessage message :
                found.stream().filter(one -> one.receiver().equals(receiver)).toList()) {
            if (!message.isInSequence()) {
                steps.add(new Timed(message.envelope().enqueuedAt(), new History.Stored(sender, message)));
                continue;
            }
            numbered.merge(
                    message.envelope().sequence(),
                    message,
                    (one, other) -> one.location().area() == MessageArea.RETAINED ? other : one);
            if (lastBeforeCut.contains(message.location())) {
                cuts.add(message.envelope().sequence() + 1);
            }
        }
        long next = 0;
        long at = 0;
        for (BrowsedMessage message : numbered.values()) {
            long sequence = message.envelope().sequence();
            if (sequence > next) {
                steps.add(new Timed(at, new History.Gap(sender, next, sequence - next, cuts.contains(next))));
            }
            at = Math.max(at, message.envelope().enqueuedAt());
            steps.add(new Timed(at, new History.Stored(sender, message)));
            next = sequence + 1;
        }
        long total = total(sender);
        if (total > next || cuts.contains(next)) {
            steps.add(new Timed(at, new History.Gap(sender, next, Math.max(total - next, 1), cuts.contains(next))));
        }
        return steps;
    }

    /** How many messages a side is known to have sent. */
    private long total(Side sender) {
        Party from = parties.get(sender);
        Party to = parties.get(sender.opposite());
        return Math.max(
                from == null ? 0 : from.endpoint().counters().send(),
                to == null ? 0 : to.endpoint().counters().receive());
    }
}
