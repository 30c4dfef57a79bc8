package io.parley.engine.runner.session;

import io.parley.Body;
import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.receive.Receiving;
import io.parley.engine.model.CatchUp;
import io.parley.engine.model.DeadLetter;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Group;
import io.parley.engine.model.Handles;
import io.parley.engine.model.ScheduleTimes;
import io.parley.engine.model.ServerReport;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.Schedule;
import io.parley.engine.model.definition.Subscription;
import io.parley.engine.model.definition.TopicDefinition;
import io.parley.engine.model.view.CatalogAtTime;
import io.parley.engine.model.view.DialogViews;
import io.parley.engine.model.view.DialogViews.TimedSide;
import io.parley.engine.model.view.MessageViews;
import io.parley.engine.model.view.MessageViews.Queued;
import io.parley.engine.model.view.MessageViews.SetAside;
import io.parley.engine.model.view.MessageViews.Unsent;
import io.parley.engine.model.view.ServerViews;
import io.parley.engine.model.view.ServerViews.Monitor;
import io.parley.engine.model.view.ServerViews.Reported;
import io.parley.engine.model.view.TimingViews;
import io.parley.engine.model.view.TopicViews;
import io.parley.engine.model.view.ViewDefinition;
import io.parley.engine.patterns.SubscriptionLag;
import io.parley.engine.runner.query.RowSource;
import io.parley.engine.store.sides.SideTable;
import io.parley.engine.store.transport.TransmissionTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Finds the rows of the {@code sys.} views of dialogs, messages and servers, for one query. It locks nothing, and goes
 * by the broker's clock.
 */
public final class LiveViews {
    private static final Map<String, Function<LiveViews, RowSource<?>>> VIEWS = Map.ofEntries(
            view(DialogViews.SIDES, LiveViews::sides),
            view(DialogViews.GROUPS, LiveViews::groups),
            view(MessageViews.QUEUE_MESSAGES, LiveViews::queueMessages),
            view(MessageViews.TRANSMISSION_QUEUE, LiveViews::transmissionQueue),
            view(MessageViews.DEAD_LETTERS, LiveViews::deadLetters),
            view(TimingViews.SCHEDULES, LiveViews::schedules),
            view(TimingViews.SCHEDULED_MESSAGES, LiveViews::scheduledMessages),
            view(TopicViews.TOPICS, LiveViews::topics),
            view(TopicViews.SUBSCRIPTIONS, LiveViews::subscriptions),
            view(ServerViews.ACTIVATED_TASKS, live -> live.reported(ServerReport::tasks)),
            view(ServerViews.QUEUE_MONITORS, LiveViews::queueMonitors),
            view(ServerViews.CONNECTIONS, live -> live.reported(ServerReport::connections)),
            view(ServerViews.FORWARDED_MESSAGES, live -> live.reported(ServerReport::forwarded)));

    private final Dialogs dialogs;
    private final RunningServers servers;
    private final CatalogAtTime moment;

    LiveViews(Dialogs dialogs, RunningServers servers, CatalogAtTime moment) {
        this.dialogs = dialogs;
        this.servers = servers;
        this.moment = moment;
    }

    /** Their names, without {@code sys.}. */
    public static Set<String> names() {
        return VIEWS.keySet();
    }

    Optional<RowSource<?>> find(String name) {
        return Optional.ofNullable(VIEWS.get(name)).map(view -> view.apply(this));
    }

    private static <T> Map.Entry<String, Function<LiveViews, RowSource<?>>> view(
            ViewDefinition<T> definition, Function<LiveViews, RowSource<T>> rows) {
        return Map.entry(definition.name(), live -> rows.apply(live).columns(definition, live.moment));
    }

    private RowSource<TimedSide> sides() {
        Map<Integer, List<StoredSide>> all = new HashMap<>();
        return RowSource.searched(wanted -> wanted.value("conversation_handle")
                .map(handle -> dialogs.call(op -> op.sides().find(handle.guid())).stream())
                .orElseGet(() -> all.computeIfAbsent(wanted.most(), this::sides).stream())
                .map(side -> new TimedSide(side, () -> timer(side)))
                .toList());
    }

    private Optional<Long> timer(StoredSide side) {
        return dialogs.call(op -> op.storage().queueContents().timerAfter(side.handle(), moment.now()));
    }

    private RowSource<Group> groups() {
        return RowSource.of(() -> sides(Integer.MAX_VALUE).stream()
                .filter(side -> !side.isClosed())
                .map(StoredSide::group)
                .distinct()
                .toList());
    }

    private List<StoredSide> sides(int most) {
        return dialogs.call(op -> {
            var table = op.storage().allSides();
            List<StoredSide> sides = new ArrayList<>();
            for (List<UUID> page = table.handlesAfter(SideTable.Selection.ALL, Handles.FIRST);
                    !page.isEmpty() && sides.size() < most;
                    page = table.handlesAfter(SideTable.Selection.ALL, page.get(page.size() - 1))) {
                page.forEach(handle -> op.sides().find(handle).ifPresent(sides::add));
            }
            return sides;
        });
    }

    private RowSource<Queued> queueMessages() {
        Map<List<Integer>, List<Queued>> read = new HashMap<>();
        return RowSource.searched(wanted -> moment.catalog().all(ObjectKind.QUEUE, Queue.class).stream()
                .filter(queue -> wanted.most() > 0
                        && wanted.value("queue_name")
                                .map(name -> name.text().stripTrailing().equalsIgnoreCase(queue.name()))
                                .orElse(true))
                .flatMap(queue -> {
                    int id = moment.catalog().id(queue.key());
                    return read
                            .computeIfAbsent(
                                    List.of(id, wanted.most()),
                                    key -> Queued.all(
                                            queue.name(), dialogs.call(op -> Receiving.peek(op, id, wanted.most()))))
                            .stream();
                })
                .toList());
    }

    private RowSource<Unsent> transmissionQueue() {
        Map<Integer, List<Unsent>> read = new HashMap<>();
        return RowSource.searched(wanted ->
                read.computeIfAbsent(wanted.most(), most -> dialogs.call(op -> unsent(op, most))));
    }

    private List<Unsent> unsent(Operation op, int most) {
        var table = op.storage().transmissionQueue();
        List<Unsent> rows = new ArrayList<>();
        for (var page = table.waitingAfter(Handles.FIRST);
                !page.isEmpty() && rows.size() < most;
                page = table.waitingAfter(page.get(page.size() - 1).handle())) {
            for (TransmissionTable.Waiting waiting : page) {
                op.sides().find(waiting.handle()).ifPresent(side -> {
                    for (Envelope envelope : table.first(side.handle(), Math.max(1, most - rows.size()))) {
                        rows.add(new Unsent(side, op.serviceName(side), envelope, body(envelope), waiting.status()));
                    }
                });
            }
        }
        rows.sort(Comparator.comparingLong(row -> row.envelope().enqueuedAt()));
        return rows;
    }

    private RowSource<SetAside> deadLetters() {
        Map<Integer, List<DeadLetter>> read = new HashMap<>();
        return RowSource.searched(wanted -> wanted.value("id")
                .map(id -> dialogs.call(op -> op.storage().deadLetters().find(id.guid())).stream())
                .orElseGet(() -> read.computeIfAbsent(Math.max(1, wanted.most()), this::oldestDeadLetters).stream())
                .map(letter -> new SetAside(letter, body(letter.envelope())))
                .toList());
    }

    private List<DeadLetter> oldestDeadLetters(int most) {
        return dialogs.call(op -> op.storage().deadLetters().oldest(most));
    }

    private RowSource<TimingViews.Timetable> schedules() {
        return RowSource.of(() -> {
            Map<Integer, ScheduleTimes> times =
                    dialogs.call(op -> op.storage().scheduleTimes().all());
            return moment.catalog().all(ObjectKind.SCHEDULE, Schedule.class).stream()
                    .map(schedule -> new TimingViews.Timetable(
                            schedule, times.getOrDefault(moment.catalog().id(schedule.key()), ScheduleTimes.NONE)))
                    .toList();
        });
    }

    private RowSource<TimingViews.Named> scheduledMessages() {
        Map<Integer, List<TimingViews.Named>> read = new HashMap<>();
        return RowSource.searched(wanted -> read.computeIfAbsent(
                Math.max(1, wanted.most()),
                most -> dialogs.call(op -> {
                    var table = op.storage().scheduledMessages();
                    return table.dueBy(Long.MAX_VALUE, most).stream()
                            .flatMap(due -> table.find(due.id()).stream())
                            .map(message -> new TimingViews.Named(message, body(message.envelope())))
                            .toList();
                })));
    }

    private RowSource<TopicViews.Kept> topics() {
        return RowSource.of(() -> moment.catalog().all(ObjectKind.TOPIC, TopicDefinition.class).stream()
                .map(topic -> new TopicViews.Kept(
                        topic,
                        () -> dialogs.call(op -> op.storage()
                                .topicMessages()
                                .count(moment.catalog().id(topic.key())))))
                .toList());
    }

    private RowSource<TopicViews.Following> subscriptions() {
        return RowSource.of(() -> {
            Map<Integer, CatchUp> behind = dialogs
                    .call(op -> op.storage().catchUps().all())
                    .stream()
                    .collect(Collectors.toMap(CatchUp::subscriptionId, progress -> progress));
            return moment.catalog().all(ObjectKind.SUBSCRIPTION, Subscription.class).stream()
                    .map(it -> following(
                            it, Optional.ofNullable(behind.get(moment.catalog().id(it.key())))))
                    .toList();
        });
    }

    private TopicViews.Following following(Subscription subscription, Optional<CatchUp> progress) {
        return new TopicViews.Following(
                subscription,
                progress.isPresent(),
                () -> dialogs.call(op -> SubscriptionLag.of(op, subscription, progress)));
    }

    private Body body(Envelope envelope) {
        return Bodies.open(dialogs, envelope.payload().body());
    }

    private RowSource<Reported<Monitor>> queueMonitors() {
        Set<Integer> notified =
                dialogs.call(op -> op.storage().queueMonitors().all().keySet());
        return reported(report -> report.queues().stream()
                .map(reading -> new Monitor(reading, notified.contains(reading.queueId())))
                .toList());
    }

    private <T> RowSource<Reported<T>> reported(Function<ServerReport, List<T>> part) {
        return RowSource.of(() -> dialogs.call(servers::reports).stream()
                .flatMap(report -> part.apply(report).stream().map(item -> new Reported<>(report, item)))
                .toList());
    }
}
