package io.parley.engine.admin.removal;

import io.parley.FoundMessage.Place;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.DeadLetter;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Handles;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredBody;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.definition.TopicDefinition;
import io.parley.engine.store.Storage;
import io.parley.engine.store.browse.BrowseTables;
import io.parley.engine.store.browse.MessageScan.Outline;
import io.parley.engine.store.failures.OriginalTable;
import io.parley.engine.store.patterns.OutboxRow;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;

/** Reads the messages of one place that a scan has outlined. It locks nothing. */
record Locator(Operation op, Place place) {
    /** Empty if it has gone since. */
    Optional<LocatedMessage> read(Outline outline) {
        UUID id = outline.key().id();
        long number = outline.key().number();
        Storage storage = op.storage();
        return switch (place) {
            case OUTBOX ->
                storage.outbox()
                        .find(number)
                        .map(row -> withoutDialog(
                                outline, Long.toString(number), row.fromService(), row.toService(), payload(row)));
            case SCHEDULED ->
                storage.scheduledMessages()
                        .find(id)
                        .map(it -> withoutDialog(
                                outline,
                                it.name(),
                                it.fromService(),
                                it.toService(),
                                it.envelope().payload()));
            case TOPIC_HISTORY ->
                storage.topicMessages()
                        .find(id)
                        .map(it -> withoutDialog(
                                outline,
                                topic(it.topicId(), TopicDefinition::name),
                                topic(it.topicId(), TopicDefinition::service),
                                "",
                                it.envelope().payload()));
            case DEFERRED ->
                storage.deferredMessages()
                        .find(id)
                        .map(it -> withoutDialog(
                                outline,
                                topic(it.topicId(), TopicDefinition::name),
                                it.fromService(),
                                it.toService(),
                                it.envelope().payload()));
            case TRANSMISSION_QUEUE ->
                storage.browsing()
                        .transmission(new BrowseTables.Key(id, number))
                        .map(it -> withSide(outline, it));
            case QUEUE -> storage.queueContents().find(id, number).map(it -> withSide(outline, it.envelope()));
            case RETAINED ->
                storage.browsing()
                        .retained(new BrowseTables.Key(id, number))
                        .map(it -> withSide(outline, it.envelope()));
            case DEAD_LETTER -> storage.deadLetters().find(id).map(letter -> deadLetter(outline, letter));
            case AUDIT -> storage.originals().find(id).map(kept -> original(outline, kept));
        };
    }

    private LocatedMessage withoutDialog(Outline outline, String location, String from, String to, Payload payload) {
        return new LocatedMessage(op.dialogs(), place, outline, location, Optional.empty(), from, to, payload, null);
    }

    private LocatedMessage withSide(Outline outline, Envelope envelope) {
        UUID handle = outline.key().id();
        Optional<StoredSide> side = op.sides().find(handle);
        String own = side.map(op::serviceName).orElse("");
        String far = side.map(it -> it.terms().farService()).orElse("");
        boolean receives = handle.equals(outline.receiver());
        return new LocatedMessage(
                op.dialogs(),
                place,
                outline,
                side.map(op::queueName).orElse(""),
                groupKey(handle).or(() -> groupKey(Handles.peer(handle))),
                receives ? far : own,
                receives ? own : far,
                envelope.payload(),
                null);
    }

    private LocatedMessage deadLetter(Outline outline, DeadLetter letter) {
        DeadLetter.Address address = letter.address();
        return new LocatedMessage(
                op.dialogs(),
                place,
                outline,
                address.queue(),
                outline.groupKeys().stream().findFirst().or(() -> groupKey(Handles.peer(address.handle()))),
                address.fromService(),
                address.toService(),
                letter.envelope().payload(),
                null);
    }

    private LocatedMessage original(Outline outline, OriginalTable.Original kept) {
        return new LocatedMessage(
                op.dialogs(),
                place,
                outline,
                kept.queue(),
                outline.groupKeys().stream().findFirst(),
                kept.fromService(),
                kept.toService(),
                kept.envelope().payload(),
                kept.corrected());
    }

    private Optional<String> groupKey(UUID handle) {
        return op.storage().groupKeys().of(handle);
    }

    private String topic(int id, Function<TopicDefinition, String> part) {
        return op.catalog().find(id, TopicDefinition.class).map(part).orElse("");
    }

    /** Nothing in the row has been checked. */
    private static Payload payload(OutboxRow row) {
        byte[] bytes = row.text() != null ? row.text().getBytes(StandardCharsets.UTF_8) : row.bytes();
        var body = new StoredBody(
                row.contentType(), row.text() != null ? "UTF-8" : null, bytes == null ? 0 : bytes.length, null, bytes);
        return new Payload(
                row.type(), body, Selection.headers(row.headers()).isEmpty() ? null : row.headers(), row.key(), 0);
    }
}
