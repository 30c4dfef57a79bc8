package io.parley.engine.admin.search;

import io.parley.DialogSide;
import io.parley.engine.admin.browse.DialogHistories;
import io.parley.engine.admin.browse.DialogHistory;
import io.parley.engine.admin.browse.MessageLocation;
import io.parley.engine.dialog.Operation;
import io.parley.engine.store.watch.SideSurvey;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A dialog of a story.
 *
 * @param matches its messages that the search has found
 */
record FoundDialog(DialogHistory history, List<DialogSide> sides, Set<MessageLocation> matches) {
    private static final int NEWEST = 10;

    /** Empty if it has gone meanwhile. */
    static Optional<FoundDialog> read(Operation op, UUID conversationId, Set<MessageLocation> matches) {
        return new DialogHistories(op, conversationId, NEWEST)
                .with(matches)
                .read()
                .map(history -> new FoundDialog(
                        history,
                        history.parties().values().stream()
                                .map(party -> party.summary(op.storage()
                                        .sideSurvey()
                                        .find(party.stored().handle(), op.now())
                                        .map(SideSurvey.Brief::begunAt)
                                        .orElse(0L)))
                                .toList(),
                        matches));
    }

    /** 0 if that is not known. */
    long begunAt() {
        return sides.stream()
                .flatMap(side -> Stream.ofNullable(side.begunAt()))
                .mapToLong(Instant::toEpochMilli)
                .min()
                .orElse(0);
    }
}
