package io.parley.cli;

import io.parley.ResultTable;
import io.parley.cli.access.Operations;
import io.parley.cli.output.ResultBuilder;
import io.parley.engine.admin.watch.FailureSummary;
import io.parley.engine.admin.watch.MessageSummary;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "peek", description = "Shows a queue's oldest messages, or those that have failed, and takes none.")
final class PeekCommand extends ListingCommand {

    @Parameters(arity = "0..1", paramLabel = "QUEUE", description = "The queue; with --failed it may be left out.")
    private @Nullable String queue;

    @Option(
            names = "--failed",
            description = "Failing messages and dead letters, with the ids that retry and discard take.")
    private boolean failed;

    PeekCommand() {
        super(20);
    }

    @Override
    void check() {
        if (queue == null && !failed) {
            throw wrongUsage("Name a queue, or give --failed.");
        }
        super.check();
    }

    @Override
    int run(Operations broker) {
        print(
                failed
                        ? failures(broker.failures(queue, max))
                        : messages(broker.peek(Objects.requireNonNull(queue), max)));
        return 0;
    }

    private ResultTable messages(List<MessageSummary> messages) {
        return new ResultBuilder<>(messages)
                .column("queuing_order", MessageSummary::queuingOrder)
                .column("status", MessageSummary::status)
                .column("message_enqueue_time", MessageSummary::enqueueTime)
                .column("conversation_handle", MessageSummary::conversationHandle)
                .column("message_sequence_number", MessageSummary::sequenceNumber)
                .column("message_type_name", MessageSummary::type)
                .column("attempt", MessageSummary::attempt)
                .column("headers", message -> shown(message.headers()))
                .column("body_length", MessageSummary::bodyLength)
                .column("message_body", message -> shown(message.body()))
                .column("message_id", MessageSummary::messageId)
                .column("message_key", MessageSummary::key)
                .column("conversation_group_key", MessageSummary::groupKey)
                .column("due_time", MessageSummary::dueTime)
                .build();
    }

    private static ResultTable failures(List<FailureSummary> failures) {
        return new ResultBuilder<>(failures)
                .column("id", FailureSummary::id)
                .column("state", FailureSummary::state)
                .column("queue", FailureSummary::queue)
                .column("conversation_id", FailureSummary::conversationId)
                .column("message_type_name", FailureSummary::type)
                .column("attempts", FailureSummary::attempts)
                .column("failure_time", FailureSummary::failedAt)
                .column("reason", FailureSummary::reason)
                .column("cause", FailureSummary::cause)
                .build();
    }
}
