package io.parley.cli;

import io.parley.ResultTable;
import io.parley.engine.admin.watch.FailureSummary;
import io.parley.engine.admin.watch.MessageSummary;
import io.parley.engine.model.Headers;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "peek", description = "Shows a queue's oldest messages, or those that have failed, and takes none.")
final class PeekCommand extends OperatorCommand {
    private static final int MOST = 10_000;
    private static final int BODY_IN_A_TABLE = 200;

    @Parameters(arity = "0..1", paramLabel = "QUEUE", description = "The queue; with --failed it may be left out.")
    private @Nullable String queue;

    @Option(
            names = "--failed",
            description = "Failing messages and dead letters, with the ids that retry and discard take.")
    private boolean failed;

    @Option(names = "--max", paramLabel = "N", description = "How many at most; else 20.")
    private int max = 20;

    @Override
    void check() {
        if (queue == null && !failed) {
            throw wrongUsage("Name a queue, or give --failed.");
        }
        if (max < 1 || max > MOST) {
            throw wrongUsage("--max is " + max + "; give a number from 1 to " + MOST + ".");
        }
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
        return new Table<>(messages)
                .column("queuing_order", MessageSummary::queuingOrder)
                .column("status", MessageSummary::status)
                .column("message_enqueue_time", MessageSummary::enqueueTime)
                .column("conversation_handle", MessageSummary::conversationHandle)
                .column("message_sequence_number", MessageSummary::sequenceNumber)
                .column("message_type_name", MessageSummary::type)
                .column("attempt", MessageSummary::attempt)
                .column("headers", message -> Objects.requireNonNullElse(Headers.encode(message.headers()), ""))
                .column("body_length", MessageSummary::bodyLength)
                .column(
                        "message_body",
                        message -> format() == Format.TABLE && message.body().length() > BODY_IN_A_TABLE
                                ? message.body().substring(0, BODY_IN_A_TABLE) + "..."
                                : message.body())
                .build();
    }

    private static ResultTable failures(List<FailureSummary> failures) {
        return new Table<>(failures)
                .column("id", FailureSummary::id)
                .column("state", FailureSummary::state)
                .column("queue", FailureSummary::queue)
                .column("conversation_id", FailureSummary::conversationId)
                .column("message_type_name", FailureSummary::type)
                .column("attempts", FailureSummary::attempts)
                .column("failure_time", FailureSummary::failedAt)
                .column("reason", FailureSummary::reason)
                .build();
    }

    @Override
    boolean onlyLooks() {
        return true;
    }
}
