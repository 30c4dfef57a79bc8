package io.parley.cli;

import io.parley.cli.access.Operations;
import io.parley.cli.output.ResultBuilder;
import io.parley.engine.admin.watch.FoundSummary;
import java.util.List;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;

@Command(name = "find", description = "Shows the messages that match, wherever they lie.")
final class FindCommand extends ListingCommand {
    @ArgGroup(multiplicity = "1")
    private SelectorOptions options = new SelectorOptions();

    FindCommand() {
        super(1000);
    }

    @Override
    int run(Operations broker) {
        List<FoundSummary> found = broker.find(options.selector(), max);
        print(new ResultBuilder<>(found)
                .column("place", FoundSummary::place)
                .column("location", FoundSummary::location)
                .column("message_id", FoundSummary::id)
                .column("conversation_id", FoundSummary::conversationId)
                .column("from_service_name", FoundSummary::fromService)
                .column("to_service_name", FoundSummary::toService)
                .column("message_type_name", FoundSummary::type)
                .column("message_key", FoundSummary::key)
                .column("conversation_group_key", FoundSummary::groupKey)
                .column("due_time", FoundSummary::dueTime)
                .column("headers", message -> shown(message.headers()))
                .column("body_length", FoundSummary::bodyLength)
                .column("message_body", message -> shown(message.body()))
                .build());
        if (found.size() == max) {
            streams().report("There may be more; raise --max, or count them with erase --dry-run.");
        }
        return 0;
    }
}
