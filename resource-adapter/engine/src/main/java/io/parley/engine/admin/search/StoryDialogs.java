package io.parley.engine.admin.search;

import io.parley.Side;
import io.parley.engine.admin.browse.MessageArea;
import io.parley.engine.admin.browse.MessageLocation;
import io.parley.engine.admin.removal.TextScan;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Group;
import io.parley.engine.model.Handles;
import io.parley.engine.model.IdRange;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Service;
import io.parley.engine.store.browse.MessageScan;
import io.parley.engine.store.watch.IdIndexes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Gathers the dialogs of a story, up to a limit. */
final class StoryDialogs {
    private static final int MOST = 20;

    private final Operation op;
    private final IdIndexes indexes;
    private final Map<UUID, Set<MessageLocation>> dialogs = new LinkedHashMap<>();
    private final List<TextScan.Hit> others = new ArrayList<>();
    private boolean cut;

    StoryDialogs(Operation op) {
        this.op = op;
        this.indexes = op.storage().idIndexes(2 * MOST + 1);
    }

    boolean isEmpty() {
        return dialogs.isEmpty() && others.isEmpty();
    }

    List<UUID> conversationIds() {
        return List.copyOf(dialogs.keySet());
    }

    /** The dialogs, in the order in which they began. */
    List<FoundDialog> read() {
        return dialogs.entrySet().stream()
                .flatMap(dialog -> FoundDialog.read(op, dialog.getKey(), dialog.getValue()).stream())
                .sorted(Comparator.comparingLong(FoundDialog::begunAt))
                .toList();
    }

    /** The messages that match and are no step of a dialog. */
    List<TextScan.Hit> others() {
        return others;
    }

    boolean isCut() {
        return cut;
    }

    /** By conversation id or handle. */
    void addDialogs(IdRange ids) {
        for (IdRange handles : List.of(ids.handles(Side.INITIATOR), ids.handles(Side.TARGET), ids)) {
            Stream.concat(indexes.sides(handles).stream(), indexes.sidesWithDeadLetters(handles).stream())
                    .filter(handle -> ids.includes(handle) || ids.includes(Handles.conversationId(handle)))
                    .forEach(this::addSide);
        }
    }

    /** By any id that an index has. */
    void addAnyWith(IdRange ids) {
        addDialogs(ids);
        indexes.sidesInGroups(ids).forEach(this::addSide);
        indexes.failures(ids)
                .forEach(key ->
                        addMessage(key.handle(), new MessageLocation(MessageArea.QUEUE, key.handle(), key.number())));
        indexes.deadLetters(ids)
                .forEach(letter ->
                        addMessage(letter.handle(), new MessageLocation(MessageArea.DEAD_LETTER, letter.id(), 0)));
    }

    /**
     * A side that has ended is in no group, and is found only by reading all. Returns whether those were within reach.
     */
    boolean addGroupKey(String key, long reach) {
        if (reach >= Integer.MAX_VALUE || !op.storage().sideSurvey().hasMoreThan(reach)) {
            op.storage().groupKeys().conversationsWith(key, false).forEach(this::addDialog);
            return true;
        }
        Catalog catalog = op.catalog();
        for (Service service : catalog.all(ObjectKind.SERVICE, Service.class)) {
            addGroup(Group.keyed(catalog.id(service.key()), key).id());
        }
        return false;
    }

    void add(TextScan.Hit hit) {
        MessageScan.Key key = hit.outline().key();
        UUID receiver = hit.outline().receiver();
        MessageArea area = switch (hit.message().place()) {
            case QUEUE -> MessageArea.QUEUE;
            case TRANSMISSION_QUEUE -> MessageArea.TRANSMISSION;
            case RETAINED -> MessageArea.RETAINED;
            case DEAD_LETTER -> MessageArea.DEAD_LETTER;
            case OUTBOX, SCHEDULED, TOPIC_HISTORY, DEFERRED, AUDIT -> null;
        };
        if (area != null && receiver != null) {
            addMessage(receiver, new MessageLocation(area, key.id(), key.number()));
        } else {
            Optional.ofNullable(receiver).ifPresent(this::addSide);
            others.add(hit);
        }
    }

    /** Adds the dialogs that share a group with one that it has, and then those that share one with them. */
    void followGroups() {
        Set<UUID> followed = new HashSet<>();
        while (followed.size() < dialogs.size()) {
            for (UUID conversationId : conversationIds()) {
                if (followed.add(conversationId)) {
                    Stream.of(Side.values())
                            .flatMap(side -> op.sides().find(Handles.of(conversationId, side)).stream())
                            .flatMap(side -> Stream.ofNullable(side.groupId()))
                            .forEach(this::addGroup);
                }
            }
        }
    }

    private void addGroup(UUID id) {
        indexes.sidesInGroups(IdRange.of(id)).forEach(this::addSide);
    }

    private void addMessage(UUID handle, MessageLocation location) {
        addSide(handle);
        Optional.ofNullable(dialogs.get(Handles.conversationId(handle))).ifPresent(matches -> matches.add(location));
    }

    private void addSide(UUID handle) {
        addDialog(Handles.conversationId(handle));
    }

    private void addDialog(UUID conversationId) {
        if (dialogs.size() < MOST) {
            dialogs.putIfAbsent(conversationId, new HashSet<>());
        }
        cut |= !dialogs.containsKey(conversationId);
    }
}
