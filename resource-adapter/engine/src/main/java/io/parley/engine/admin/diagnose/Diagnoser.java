package io.parley.engine.admin.diagnose;

import io.parley.BrokerException;
import io.parley.Diagnosis;
import io.parley.Side;
import io.parley.engine.admin.watch.BrokerMonitor;
import io.parley.engine.admin.watch.CachedFigure;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Handles;
import io.parley.engine.model.StoredSide;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the checks. */
public final class Diagnoser {
    private final Dialogs dialogs;
    private final BrokerMonitor monitor;
    private final CachedFigure<List<Diagnosis>> recent = new CachedFigure<>(Duration.ofSeconds(2), this::broker);

    public Diagnoser(Dialogs dialogs, BrokerMonitor monitor) {
        this.dialogs = dialogs;
        this.monitor = monitor;
    }

    public List<Diagnosis> broker() {
        return dialogs.call(op -> examine(op, null, List.of()));
    }

    /** The findings of a few seconds ago, or longer if they take long to make. It is cheap to ask often. */
    public List<Diagnosis> recent() {
        return recent.get();
    }

    public List<Diagnosis> pair(String from, String to, @Nullable String contract) {
        return dialogs.call(op -> examine(op, new DialogPath(from, to, contract, null), List.of()));
    }

    public List<Diagnosis> dialog(UUID id) {
        return dialogs.call(op -> {
            List<UUID> conversations = List.of(Handles.conversationId(id), id);
            List<StoredSide> sides = conversations.stream()
                    .flatMap(conversation -> Stream.of(Side.INITIATOR, Side.TARGET)
                            .flatMap(side -> op.sides().find(Handles.of(conversation, side)).stream()))
                    .toList();
            return sides.isEmpty() ? afterItsEnd(op, id, conversations) : examine(op, pathOf(op, sides.get(0)), sides);
        });
    }

    private List<Diagnosis> afterItsEnd(Operation op, UUID id, List<UUID> conversations) {
        var exam = new DiagnosisRun(op, monitor.cluster(op), null, List.of());
        conversations.forEach(new DialogChecks(exam)::deadLettersOf);
        if (exam.findings().isEmpty()) {
            throw new BrokerException(
                    8426,
                    "There is no dialog with the handle or conversation id " + id
                            + "; it has ended and left nothing, or its BEGIN DIALOG has not been committed.");
        }
        return exam.findings();
    }

    private static DialogPath pathOf(Operation op, StoredSide side) {
        StoredSide.Terms terms = side.terms();
        return side.side() == Side.INITIATOR
                ? new DialogPath(
                        op.serviceName(side),
                        terms.farService(),
                        terms.contract(),
                        side.standing().farBroker())
                : new DialogPath(terms.farService(), op.serviceName(side), terms.contract(), null);
    }

    private List<Diagnosis> examine(Operation op, @Nullable DialogPath path, List<StoredSide> sides) {
        var exam = new DiagnosisRun(op, monitor.cluster(op), path, sides);
        QueueChecks.run(exam);
        new PathChecks(exam).run();
        new DialogChecks(exam).run();
        new ServerChecks(exam).run();
        new ProgressChecks(exam).run();
        return exam.findings();
    }
}
