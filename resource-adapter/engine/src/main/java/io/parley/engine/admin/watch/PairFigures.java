package io.parley.engine.admin.watch;

import io.parley.engine.dialog.Operation;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.trend.ServicePair;
import io.parley.engine.store.watch.PairSurvey;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What goes on between two services now.
 *
 * @param contracts those of the open dialogs
 * @param waiting messages either way, in queues and in the transmission queue
 */
public record PairFigures(ServicePair pair, List<String> contracts, long dialogs, long waiting, long oldestAgeMillis) {
    public static PairFigures idle(ServicePair pair) {
        return new PairFigures(pair, List.of(), 0, 0, 0);
    }

    /** It reads every side and every message. */
    static List<PairFigures> all(Operation op) {
        Catalog catalog = op.catalog();
        PairSurvey survey = op.storage().pairSurvey();
        Stream<PairFigures> open = survey.open().stream()
                .flatMap(it -> it.sides().pair(catalog).stream()
                        .map(pair -> new PairFigures(pair, List.of(it.contract()), it.dialogs(), 0, 0)));
        Stream<PairFigures> waiting = Stream.concat(
                        survey.inQueues(op.now()).stream(), survey.inTransmission().stream())
                .flatMap(it -> it.sides().pair(catalog).stream()
                        .map(pair -> new PairFigures(
                                pair, List.of(), 0, it.messages(), Math.max(0, op.now() - it.oldestEnqueuedAt()))));
        return List.copyOf(Stream.concat(open, waiting)
                .collect(Collectors.toMap(PairFigures::pair, figures -> figures, PairFigures::plus))
                .values());
    }

    private PairFigures plus(PairFigures other) {
        return new PairFigures(
                pair,
                Stream.concat(contracts.stream(), other.contracts.stream())
                        .distinct()
                        .sorted()
                        .toList(),
                dialogs + other.dialogs,
                waiting + other.waiting,
                Math.max(oldestAgeMillis, other.oldestAgeMillis));
    }
}
