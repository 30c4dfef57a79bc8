package io.parley.engine.admin;

import io.parley.ReceivedMessage;
import io.parley.engine.admin.query.Value;
import io.parley.engine.admin.query.View;
import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.Receiving;
import io.parley.engine.model.DeadLetter;
import io.parley.engine.model.Headers;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Queue;
import java.time.Instant;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** The views of all queues' messages and of dead letters, which Service Broker does not have. */
final class MessageViews {
    private MessageViews() {}

    static View<?> queueMessages(Dialogs dialogs) {
        Catalog catalog = dialogs.call(Operation::catalog);
        Map<List<Integer>, List<ReceivedMessage>> read = new HashMap<>();
        var queueNames = new IdentityHashMap<ReceivedMessage, String>();
        View<ReceivedMessage> view = View.searched(wanted -> catalog.all(ObjectKind.QUEUE, Queue.class).stream()
                .filter(queue -> wanted.most() > 0
                        && wanted.value("queue_name")
                                .map(name -> name.text().stripTrailing().equalsIgnoreCase(queue.name()))
                                .orElse(true))
                .flatMap(queue -> read
                        .computeIfAbsent(List.of(catalog.id(queue.key()), wanted.most()), key -> {
                            List<ReceivedMessage> messages =
                                    dialogs.call(op -> Receiving.peek(op, key.get(0), key.get(1)));
                            messages.forEach(message -> queueNames.put(message, queue.name()));
                            return messages;
                        })
                        .stream())
                .toList());
        return LiveViews.withMessageColumns(view)
                .column("queue_name", queueNames::get)
                .column("body_length", message -> message.body().length())
                .column("headers", message -> Headers.encode(message.headers()))
                .column("attempt", ReceivedMessage::attempt);
    }

    static View<?> deadLetters(Dialogs dialogs) {
        Map<Integer, List<DeadLetter>> read = new HashMap<>();
        return View.<DeadLetter>searched(wanted -> wanted.value("id")
                        .map(id -> dialogs.call(op -> op.storage().deadLetters().find(id.guid())).stream()
                                .toList())
                        .orElseGet(() -> read.computeIfAbsent(
                                Math.max(1, wanted.most()),
                                most -> dialogs.call(
                                        op -> op.storage().deadLetters().oldest(most)))))
                .column("id", DeadLetter::id)
                .column("queue_name", letter -> letter.address().queue())
                .column("to_conversation_handle", letter -> letter.address().handle())
                .column(
                        "from_service_name",
                        letter -> Value.exact(letter.address().fromService()))
                .column(
                        "to_service_name",
                        letter -> Value.exact(letter.address().toService()))
                .column(
                        "service_contract_name",
                        letter -> Value.exact(letter.address().contract()))
                .column("message_sequence_number", letter -> letter.envelope().sequence())
                .column(
                        "message_type_name",
                        letter -> Value.exact(letter.envelope().payload().type()))
                .column(
                        "message_body",
                        letter -> LiveViews.bytes(
                                Bodies.open(dialogs, letter.envelope().payload().body())))
                .column(
                        "body_length",
                        letter -> letter.envelope().payload().body().length())
                .column("headers", letter -> letter.envelope().payload().headers())
                .column("attempts", letter -> letter.failure().attempts())
                .column(
                        "failure_time",
                        letter -> Instant.ofEpochMilli(letter.failure().failedAt()))
                .column("reason", letter -> letter.failure().reason())
                .column("stack_trace", letter -> letter.failure().stackTrace());
    }
}
