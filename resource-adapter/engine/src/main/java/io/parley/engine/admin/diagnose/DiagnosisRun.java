package io.parley.engine.admin.diagnose;

import io.parley.Diagnosis;
import io.parley.Diagnosis.Code;
import io.parley.Diagnosis.Severity;
import io.parley.engine.admin.watch.Cluster;
import io.parley.engine.catalog.SuggestedSql;
import io.parley.engine.dialog.Operation;
import io.parley.engine.host.HostWords;
import io.parley.engine.model.ServerReport;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.definition.BuiltIns;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.Service;
import io.parley.engine.store.browse.QueueSurvey.Depth;
import io.parley.engine.store.watch.DialogSurvey;
import io.parley.engine.store.watch.DialogSurvey.Failed;
import io.parley.engine.store.watch.DialogSurvey.Party;
import io.parley.engine.store.watch.DialogSurvey.Unsent;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of the checks: what is asked about, the facts that several checks need, and the findings so far. */
final class DiagnosisRun {
    private static final long RECENT_POLL_MILLIS = 60_000;

    final Operation op;
    final Catalog catalog;
    final Cluster cluster;
    final DialogSurvey survey;

    /** The services that are asked about; null for the whole broker. */
    final @Nullable DialogPath path;

    /** The sides of the one dialog that is asked about, if it is one. */
    final List<StoredSide> sides;

    final List<Unsent> unsent;

    final Set<Integer> ready;
    private final Set<Diagnosis> found = new LinkedHashSet<>();
    private @Nullable List<Failed> failed;
    private @Nullable Map<Integer, Depth> depths;

    DiagnosisRun(Operation op, Cluster cluster, @Nullable DialogPath path, List<StoredSide> sides) {
        this.op = op;
        this.catalog = op.catalog();
        this.cluster = cluster;
        this.survey = op.storage().dialogSurvey();
        this.path = path;
        this.sides = sides;
        this.unsent = sides.isEmpty()
                ? survey.unsent().stream().filter(one -> covers(one.side())).toList()
                : sides.stream()
                        .flatMap(side -> survey.unsent(side.handle()).stream())
                        .toList();
        this.ready = op.search().survey(op.now()).ready().keySet();
    }

    /** A sample of the whole broker's failing messages, which a question about one dialog seldom needs. */
    List<Failed> failed() {
        if (failed == null) {
            failed = survey.failed();
        }
        return failed;
    }

    /** Counting takes long in a deep queue. So it waits until a finding needs it, and one about a dialog goes without. */
    Depth depth(int queueId) {
        if (depths == null) {
            depths = sides.isEmpty() ? op.storage().queues().depths(op.now()) : Map.of();
        }
        return depths.getOrDefault(queueId, Depth.EMPTY);
    }

    HostWords hostWords() {
        return op.dialogs().store().host().words();
    }

    void stuck(Code code, String subject, String problem, String remedy) {
        add(true, code, subject, problem, remedy);
    }

    void warn(Code code, String subject, String problem, String remedy) {
        add(false, code, subject, problem, remedy);
    }

    void add(boolean stuck, Code code, String subject, String problem, String remedy) {
        found.add(new Diagnosis(
                stuck ? Severity.STUCK : Severity.WARNING, code, subject, problem, SuggestedSql.runnable(remedy)));
    }

    List<Diagnosis> findings() {
        return found.stream()
                .sorted(Comparator.comparing(Diagnosis::severity).thenComparing(Diagnosis::code))
                .toList();
    }

    /** The queues that bear on the question. */
    List<Queue> queues() {
        Stream<Queue> queues = !sides.isEmpty()
                ? Stream.concat(sides.stream().flatMap(side -> op.queueOf(side).stream()), targetQueue().stream())
                : path == null
                        ? catalog.all(ObjectKind.QUEUE, Queue.class).stream()
                        : Stream.concat(queueOf(path.from()).stream(), targetQueue().stream());
        return queues.distinct().filter(queue -> !BuiltIns.isFixed(queue.key())).toList();
    }

    /** The queue of the target service that is asked about, if that is here. */
    Optional<Queue> targetQueue() {
        return path == null ? Optional.empty() : queueOf(path.to());
    }

    Optional<Queue> queueOf(String service) {
        return catalog.service(service).flatMap(defined -> catalog.queue(defined.queue()));
    }

    boolean covers(Party side) {
        return sides.isEmpty()
                ? path == null || path.joins(serviceName(side), side.farService(), side.contract())
                : sides.stream().anyMatch(own -> own.handle().equals(side.handle()));
    }

    String serviceName(Party side) {
        return catalog.find(side.serviceId(), Service.class).map(Service::name).orElse("");
    }

    String queueName(int queueId) {
        return catalog.find(queueId, Queue.class).map(Queue::name).orElse("");
    }

    /** Whether an application waits in RECEIVE on a queue, or has run one within a minute. */
    boolean isPolled(int queueId) {
        return cluster.sum(queueId, ServerReport.Reading::waiting) > 0
                || op.now() - cluster.latest(queueId, ServerReport.Reading::polledAt) < RECENT_POLL_MILLIS;
    }

    /** Whether a queue has messages ready and, if one dialog is asked about, holds some of that dialog's. */
    boolean hasReady(int queueId) {
        return ready.contains(queueId)
                && (sides.isEmpty()
                        || sides.stream()
                                .anyMatch(side ->
                                        side.queueId() == queueId && survey.hasMessages(side.handle(), op.now())));
    }

    boolean isRead(int queueId) {
        return isPolled(queueId) || !cluster.programs(queueId).isEmpty();
    }

    String ago(long time) {
        return FindingText.duration(op.now() - time);
    }
}
