package io.parley.engine.admin;

import io.parley.BrokerAdmin;
import io.parley.BrokerError;
import io.parley.BrokerException;
import io.parley.DialogSelector;
import io.parley.DialogState;
import io.parley.EndedDialogs;
import io.parley.engine.admin.browse.ChosenSides;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Ending;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.StoredSide;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;

/** One run of {@link BrokerAdmin#endDialogs}. It holds one group at a time, so it cannot deadlock with a handler. */
final class DialogEnder {
    private static final int MOST_NAMED = 3;
    private static final BrokerError BY_OPERATOR =
            new BrokerError(EndedDialogs.ERROR_CODE, "An operator ended the dialog.");

    private final Dialogs dialogs;
    private final DialogSelector selector;
    private final ChosenSides chosen;
    /** The peers that get an Error, on which their own programs are to act. */
    private final Set<UUID> told = new HashSet<>();

    private long ended;
    private long withMessages;
    private long left;

    DialogEnder(Dialogs dialogs, DialogSelector selector) {
        if (selector.equals(DialogSelector.ALL)) {
            throw new BrokerException("No dialog was chosen; give ids, a service, a state or an age.");
        }
        this.dialogs = dialogs;
        this.selector = selector;
        this.chosen = new ChosenSides(dialogs, selector);
    }

    EndedDialogs count(LongConsumer progress) {
        return forEach(progress, (op, handle) -> op.sides().find(handle).ifPresent(side -> admit(op, side)));
    }

    EndedDialogs end(LongConsumer progress) {
        var entry = dialogs.auditTrail().entry(action()).begin();
        EndedDialogs result = forEach(
                progress,
                (op, handle) -> op.sides()
                        .lockToEnd(handle)
                        .filter(side -> admit(op, side))
                        .ifPresent(side -> {
                            Ending.end(op, side, isConversing(op, side) ? BY_OPERATOR : null);
                            entry.add(op, 1);
                        }));
        entry.finish(ended);
        return result;
    }

    private EndedDialogs forEach(LongConsumer progress, BiConsumer<Operation, UUID> step) {
        chosen.forEach(side -> {
            if (told.contains(side.handle())) {
                return;
            }
            if (dialogs.kind(side.handle()).isReplaceable()) {
                left++;
            } else {
                dialogs.run(op -> step.accept(op, side.handle()));
            }
            progress.accept(ended);
        });
        return new EndedDialogs(ended, told.size(), withMessages, left);
    }

    /** Counts a side as it is now, and returns whether to end it. */
    private boolean admit(Operation op, StoredSide side) {
        if (!chosen.allows(side.state(op.now()))) {
            return false;
        }
        if (side.hasEnded() || op.kind(side).isReadByBroker(side) || isLeased(op, side)) {
            left++;
            return false;
        }
        ended++;
        if (isConversing(op, side)) {
            told.add(side.farHandle());
        }
        if (side.standing().transmitting() || op.storage().sideSurvey().hasUnread(side.handle())) {
            withMessages++;
        }
        return true;
    }

    /** A plain EndDialog could tell its peer that the work has succeeded. */
    private static boolean isConversing(Operation op, StoredSide side) {
        return side.state(op.now()) == DialogState.CONVERSING;
    }

    private static boolean isLeased(Operation op, StoredSide side) {
        return op.storage()
                .failures()
                .leaseIn(side.group().id())
                .filter(lease -> lease.handle().equals(side.handle()))
                .isPresent();
    }

    private String action() {
        var words = new StringJoiner(" ").add("end dialogs");
        Optional.ofNullable(selector.service()).ifPresent(name -> words.add("of " + name));
        Optional.ofNullable(selector.farService()).ifPresent(name -> words.add("with " + name));
        if (!selector.states().isEmpty()) {
            words.add(selector.states().stream()
                    .sorted()
                    .map(Enum::name)
                    .collect(Collectors.joining(" or ", "in state ", "")));
        }
        Optional.ofNullable(selector.olderThan()).ifPresent(age -> words.add("older than " + age));
        if (!selector.ids().isEmpty()) {
            words.add(selector.ids().stream()
                    .limit(MOST_NAMED)
                    .map(this::conversationId)
                    .map(UUID::toString)
                    .sorted()
                    .collect(Collectors.joining(", ")));
        }
        if (selector.ids().size() > MOST_NAMED) {
            words.add("and " + (selector.ids().size() - MOST_NAMED) + " more");
        }
        return words.toString();
    }

    private UUID conversationId(UUID id) {
        return dialogs.call(op -> op.sides().find(id))
                .map(StoredSide::conversationId)
                .orElse(id);
    }
}
