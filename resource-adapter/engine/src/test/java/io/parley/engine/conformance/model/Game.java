package io.parley.engine.conformance.model;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.ConversationGroup;
import io.parley.Dialog;
import io.parley.DialogBuilder;
import io.parley.DialogState;
import io.parley.FailedMessage;
import io.parley.ReceivedMessage;
import io.parley.engine.conformance.Conformance;
import io.parley.engine.conformance.model.BrokerModel.End;
import io.parley.engine.conformance.model.BrokerModel.Item;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Step;
import io.parley.engine.testing.Unchecked;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Plays a script on a real broker and on the model. A move that would have to wait for the other player is left out. */
final class Game extends Conformance {
    private final List<Consumer<BrokerModel>> committed = new ArrayList<>();
    private final Map<Item, Integer> failures = new HashMap<>();
    private final List<String> story = new ArrayList<>();
    private List<ModelTransaction> players;
    private ModelTransaction me;
    private ModelTransaction rival;
    private BrokerModel view;
    private long hours;
    private int items;

    Game(DatabaseKind kind) {
        this.kind = kind;
    }

    void play(List<Move> script) throws Exception {
        try {
            startBroker();
            ddl("""
                CREATE CONTRACT Urgent (Note SENT BY ANY);
                ALTER SERVICE Server (ADD CONTRACT Urgent);
                CREATE BROKER PRIORITY High FOR CONVERSATION SET (CONTRACT_NAME = Urgent, PRIORITY_LEVEL = 9);
                ALTER QUEUE ClientQueue WITH POISON_MESSAGE_HANDLING (STATUS = OFF);
                ALTER QUEUE ServerQueue WITH POISON_MESSAGE_HANDLING (STATUS = OFF);""");
            players = List.of(new ModelTransaction(one), new ModelTransaction(other));
            script.forEach(this::make);
            finish();
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError("On " + kind + ", after\n" + String.join("\n", story) + "\n" + e, e);
        } finally {
            stopBroker();
        }
    }

    private void make(Move move) {
        me = players.get(move.player());
        rival = players.get(1 - move.player());
        view = me.view(committed);
        List<End> free = view.openEnds().stream()
                .filter(end -> !rival.touched.contains(end.group))
                .toList();
        End first = free.isEmpty() ? null : free.get(move.first() % free.size());
        End second = free.isEmpty() ? null : free.get(move.second() % free.size());
        story.add("player %d: %s (%s, %s)".formatted(move.player(), move.verb(), name(first), name(second)));
        switch (move.verb()) {
            case COMMIT, ROLLBACK -> complete(me, move.verb() == Move.Verb.COMMIT);
            case LET_TIME_PASS -> {
                hours += 2;
                players.forEach(player -> player.outlastedTheClock = player.inTransaction);
                advance(ofHours(2));
            }
            case RESTART -> {
                players.forEach(player -> complete(player, true));
                restart();
                advance(ofHours(hours));
            }
            default -> {
                me.inTransaction = true;
                me.session.run(() -> call(move, first, second));
            }
        }
    }

    private void call(Move move, End first, End second) {
        String queue = move.first() % 2 == 0 ? SERVER : CLIENT;
        int max = move.second() % 4 == 0 ? ALL : move.second() % 4;
        switch (first == null && move.verb() != Move.Verb.RECEIVE ? Move.Verb.BEGIN : move.verb()) {
            case BEGIN -> beginDialog(move.second() % 3 == 0, move.second() % 2 == 0 ? first : null);
            case SEND -> sendOn(List.of(first));
            case SEND_ON_TWO -> sendOn(Stream.of(first, second).distinct().toList());
            case RECEIVE -> {
                List<ReceivedMessage> received = queue(queue).receive(max);
                claimed(queue, received.stream().findFirst().map(ReceivedMessage::conversationGroupId))
                        .ifPresent(group -> check(received, view.members(group), max));
            }
            case RECEIVE_FROM_DIALOG -> check(queue(first.queue).receive(real(first), max), List.of(first), max);
            case RECEIVE_FROM_GROUP ->
                check(queue(first.queue).receive(real(first).group(), max), view.members(first.group), max);
            case GET_GROUP ->
                claimed(queue, queue(queue).lockNextGroup(Duration.ZERO).map(ConversationGroup::id));
            case MOVE -> moveDialog(first, second);
            case SET_TIMER -> setTimer(first);
            case END, END_WITH_ERROR -> endDialog(first, move.verb() == Move.Verb.END_WITH_ERROR);
            case END_WITH_CLEANUP -> cleanUp(first);
            default -> view.openEnds().forEach(this::look);
        }
    }

    private void beginDialog(boolean urgent, End related) {
        DialogBuilder builder = newDialog().contract(urgent ? "Urgent" : "Talk");
        boolean joins = related != null && related.queue.equals(CLIENT);
        Dialog dialog = (joins ? builder.relatedTo(real(related)) : builder).begin();
        UUID handle = dialog.handle();
        UUID group = joins ? related.group : dialog.group().id();
        me.lock(group);
        me.changes.add(world -> world.begin(handle, CLIENT, urgent ? 9 : 5, group));
    }

    private void sendOn(List<End> senders) {
        if (senders.stream().anyMatch(this::peerIsErased)) {
            return;
        }
        Item item = new Item(items++, Item.IN_ORDER, "message " + items, 0);
        Step call = () -> broker().send(senders.stream().map(this::real).toList(), note(item.label()));
        if (!senders.stream().allMatch(End::canSend)) {
            senders.forEach(sender -> me.touched.add(sender.group));
            assertRefused(8429, call);
            return;
        }
        Unchecked.call(call.asCallable());
        for (End sender : senders) {
            me.lock(sender.group);
            if (sender.peer == null) {
                Dialog target = target(real(sender));
                UUID handle = target.handle();
                UUID group = target.group().id();
                me.changes.add(world -> world.connect(sender.handle, handle, SERVER, group));
            }
            Item copy = new Item(items++, item.rank(), item.label(), 0);
            me.changes.add(world -> world.deliver(world.end(sender.handle).peer, copy));
        }
    }

    /** Checks that no group which was certainly free is more urgent than the one that the broker chose. */
    private Optional<UUID> claimed(String queue, Optional<UUID> chosen) {
        Map<UUID, Integer> levels = view.openEnds().stream()
                .filter(end -> end.queue.equals(queue)
                        && !BrokerModel.ready(end, hours).isEmpty()
                        && !rival.locked.contains(end.group))
                .collect(Collectors.toMap(end -> end.group, end -> end.priority, Math::max));
        chosen.ifPresent(group -> assertThat(levels).as("ready groups").containsKey(group));
        int level = chosen.map(levels::get).orElse(0);
        levels.keySet().removeAll(rival.touched);
        assertThat(levels.values())
                .as("groups that were passed over for level %d", level)
                .allMatch(passed -> passed <= level);
        chosen.ifPresent(me::lock);
        return chosen;
    }

    /** Checks that the messages are those of whole dialogs by falling priority, cut off at the maximum. */
    private void check(List<ReceivedMessage> received, List<End> dialogs, int max) {
        List<UUID> order = received.stream()
                .map(ReceivedMessage::conversationHandle)
                .distinct()
                .toList();
        Comparator<End> asReceived =
                Comparator.comparingInt(end -> order.contains(end.handle) ? order.indexOf(end.handle) : ALL);
        var expected = new ArrayList<List<?>>();
        for (End end : dialogs.stream()
                .sorted(Comparator.<End>comparingInt(end -> -end.priority).thenComparing(asReceived))
                .toList()) {
            me.touched.add(end.group);
            for (Item item : BrokerModel.ready(end, hours).stream()
                    .limit(max - expected.size())
                    .toList()) {
                expected.add(List.of(end.handle, end.group, item.label(), failures.getOrDefault(item, 0) + 1));
                me.lock(end.group);
                me.firstReceived.putIfAbsent(end.handle, item);
                me.changes.add(world -> world.end(end.handle).inbox.remove(item));
            }
        }
        assertThat(received)
                .<List<?>>map(message -> List.of(
                        message.conversationHandle(), message.conversationGroupId(), label(message), message.attempt()))
                .isEqualTo(expected);
    }

    private void moveDialog(End moved, End destination) {
        if (moved.queue.equals(destination.queue) && moved.canSend()) {
            real(moved).moveTo(destination.group);
            me.lock(moved.group);
            me.lock(destination.group);
            me.changes.add(world -> world.end(moved.handle).group = destination.group);
        }
    }

    private void setTimer(End end) {
        if (end.canSend()) {
            real(end).setTimer(ofHours(1));
            Item timer = new Item(items++, Item.TIMER, "timer", hours + 1);
            me.lock(end.group);
            me.changes.add(world -> world.end(end.handle).inbox.removeIf(item -> item.due() == timer.due()));
            me.changes.add(world -> world.deliver(end.handle, timer));
        }
    }

    private void endDialog(End end, boolean withError) {
        if (withError) {
            real(end).endWithError(7, "stop");
        } else {
            real(end).end();
        }
        me.lock(end.group);
        me.changes.add(world -> world.close(end.handle, false));
        if (end.state == DialogState.CONVERSING) {
            Item last = withError
                    ? new Item(items++, Item.ERROR, "error 7", 0)
                    : new Item(items++, Item.IN_ORDER, "end", 0);
            me.changes.add(world ->
                    world.signal(end.peer, withError ? DialogState.ERROR : DialogState.DISCONNECTED_INBOUND, last));
        }
    }

    // What becomes of a message that crosses a cleanup depends on the reaper's timing, so none is sent.
    private void cleanUp(End end) {
        if (end.peer == null || !rival.touched.contains(view.end(end.peer).group)) {
            real(end).endWithCleanup();
            me.lock(end.group);
            me.changes.add(world -> world.close(end.handle, true));
        }
    }

    private boolean peerIsErased(End end) {
        End rivals = rival.view(committed).end(end.peer);
        return end.peer != null && (view.end(end.peer).erased || (rivals != null && rivals.erased));
    }

    private void look(End end) {
        assertThat(real(end).state()).as(name(end)).isEqualTo(end.state);
        assertThat(real(end).group().id()).isEqualTo(end.group);
        assertThat(real(end).group().dialogs())
                .extracting(Dialog::handle)
                .containsExactlyInAnyOrderElementsOf(view.members(end.group).stream()
                        .map(member -> member.handle)
                        .toList());
    }

    private void complete(ModelTransaction player, boolean commit) {
        if (player.inTransaction && commit) {
            player.session.commit();
            committed.addAll(player.changes);
        } else if (player.inTransaction) {
            player.session.rollback();
            player.firstReceived.values().forEach(item -> failures.merge(item, 1, Integer::sum));
            awaitIdle();
        }
        if (player.outlastedTheClock) {
            settle();
        }
        player.forget();
    }

    private void finish() {
        players.forEach(player -> complete(player, true));
        make(new Move(Move.Verb.LOOK, 0, 0, 0));
        for (int round = 0; round < 6; round++) {
            make(new Move(Move.Verb.RECEIVE, 0, round, 0));
        }
        while (!me.view(committed).openEnds().isEmpty()) {
            make(new Move(Move.Verb.END, 0, 0, 0));
        }
        complete(me, true);
        assertThat(deadLetters())
                .filteredOn(label -> !label.startsWith("error"))
                .containsExactlyInAnyOrderElementsOf(me.view(committed).deadLetters);
        admin().discard(failures().stream().map(FailedMessage::id).toList());
        assertNothingIsLeft();
    }

    private Dialog real(End end) {
        return broker().dialog(end.handle);
    }

    private static String name(End end) {
        return end == null ? "none" : end.queue + " " + end.handle;
    }
}
