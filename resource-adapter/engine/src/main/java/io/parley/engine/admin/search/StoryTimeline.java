package io.parley.engine.admin.search;

import io.parley.FoundMessage;
import io.parley.Message;
import io.parley.Side;
import io.parley.Story.Event;
import io.parley.Story.Kind;
import io.parley.engine.admin.browse.BodyText;
import io.parley.engine.admin.browse.BrowsedMessage;
import io.parley.engine.admin.browse.DialogHistory;
import io.parley.engine.admin.removal.TextScan;
import io.parley.engine.dialog.Operation;
import io.parley.engine.store.browse.MessageScan;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Puts the steps of several dialogs, and the messages that lie outside them, on one timeline. */
final class StoryTimeline {
    /** An event with no time of its own takes that of the one before it in its dialog. */
    private record Placed(long at, Event event) {}

    private final Operation op;
    private final List<Placed> placed = new ArrayList<>();

    StoryTimeline(Operation op) {
        this.op = op;
    }

    List<Event> inOrder() {
        return placed.stream()
                .sorted(Comparator.comparingLong(Placed::at))
                .map(Placed::event)
                .toList();
    }

    void add(FoundDialog dialog) {
        DialogHistory history = dialog.history();
        long at = dialog.begunAt();
        if (at > 0) {
            placed.add(new Placed(
                    at,
                    remark(
                            history,
                            at,
                            Kind.BEGUN,
                            Side.INITIATOR,
                            "Dialog",
                            "On contract " + history.contract() + ".")));
        }
        for (DialogHistory.Step step : history.steps()) {
            if (step instanceof DialogHistory.Stored stored) {
                at = Math.max(at, stored.message().time());
                placed.add(new Placed(at, message(dialog, stored)));
            } else if (step instanceof DialogHistory.Gap gap) {
                placed.add(new Placed(at, gap(history, gap.sender(), gap.count(), gap.leftOut(), "")));
            } else if (step instanceof DialogHistory.Turns turns) {
                long count = turns.ofInitiator().count() + turns.ofTarget().count();
                boolean leftOut =
                        turns.ofInitiator().leftOut() || turns.ofTarget().leftOut();
                placed.add(new Placed(at, gap(history, Side.INITIATOR, count, leftOut, "In both directions.")));
            }
        }
        addTimes(history);
    }

    void add(TextScan.Hit hit) {
        FoundMessage found = hit.message();
        MessageScan.Content content = hit.outline().content();
        Instant time = found.dueTime().orElse(content == null ? null : Instant.ofEpochMilli(content.enqueuedAt()));
        Message message = found.message();
        String where = switch (found.place()) {
            case OUTBOX -> "Row " + found.location() + ".";
            case SCHEDULED -> "Named " + found.location() + ".";
            case AUDIT -> "Before its body was corrected.";
            default -> "Of topic " + found.location() + ".";
        };
        var event = new Event(
                time,
                Kind.valueOf(found.place().name()),
                found.conversationId().orElse(null),
                found.fromService(),
                found.toService(),
                message.type(),
                where,
                BodyText.line(message.body()),
                true,
                null);
        placed.add(new Placed(time == null ? op.now() : time.toEpochMilli(), event));
    }

    /** The timers that applications have set, and the end of the lifetime. */
    private void addTimes(DialogHistory history) {
        history.parties().forEach((side, party) -> {
            if (!op.kind(party.stored()).isReplaceable()) {
                op.storage()
                        .queueContents()
                        .timerAfter(party.stored().handle(), op.now())
                        .ifPresent(due -> placed.add(new Placed(
                                due,
                                remark(history, due, Kind.TIMER, side, "Timer", "Set by " + party.service() + "."))));
            }
        });
        history.parties().values().stream()
                .flatMap(party -> Stream.ofNullable(party.expiresAt()))
                .map(Instant::toEpochMilli)
                .findFirst()
                .ifPresent(end ->
                        placed.add(new Placed(end, remark(history, end, Kind.EXPIRY, Side.INITIATOR, "Dialog", ""))));
    }

    private Event message(FoundDialog dialog, DialogHistory.Stored step) {
        DialogHistory history = dialog.history();
        BrowsedMessage message = step.message();
        MessageOutcome fate = MessageOutcome.of(op, history, message);
        return new Event(
                Instant.ofEpochMilli(message.time()),
                fate.kind(),
                history.conversationId(),
                history.service(step.sender()),
                history.service(step.sender().opposite()),
                message.type(),
                fate.detail(),
                BodyText.line(message.body()),
                step.copies().stream().anyMatch(dialog.matches()::contains),
                message.page());
    }

    private static Event gap(DialogHistory history, Side sender, long count, boolean leftOut, String detail) {
        String subject = count + (count == 1 ? " message" : " messages");
        return remark(history, 0, leftOut ? Kind.NOT_LISTED : Kind.GONE, sender, subject, detail);
    }

    private static Event remark(DialogHistory history, long time, Kind kind, Side from, String subject, String detail) {
        return new Event(
                time == 0 ? null : Instant.ofEpochMilli(time),
                kind,
                history.conversationId(),
                history.service(from),
                history.service(from.opposite()),
                subject,
                detail,
                "",
                false,
                null);
    }
}
