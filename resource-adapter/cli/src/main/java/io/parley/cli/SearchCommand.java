package io.parley.cli;

import io.parley.Story;
import io.parley.Story.Event;
import io.parley.Story.Wait;
import io.parley.cli.access.Operations;
import io.parley.cli.output.ResultBuilder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "search", description = "Shows one piece of business on a timeline, and who waits for whom.")
final class SearchCommand extends OperatorCommand {
    @Parameters(
            paramLabel = "TEXT",
            description = "A group key, a message key, an id or its start, a header's value, or a word of a body.")
    private String text = "";

    @Option(names = "--reach", paramLabel = "N", description = "How many messages to read in each place; else all.")
    private long reach = Long.MAX_VALUE;

    @Override
    int run(Operations broker) {
        Story story = broker.search(text, reach);
        print(new ResultBuilder<>(story.timeline())
                .column("time", Event::time)
                .column("conversation_id", Event::conversationId)
                .column("from_service_name", Event::fromService)
                .column("to_service_name", Event::toService)
                .column("subject", Event::subject)
                .column("kind", Event::kind)
                .column("matches", Event::matches)
                .column("detail", Event::detail)
                .column("message_body", Event::body)
                .build());
        print(new ResultBuilder<>(story.waits())
                .column("conversation_id", Wait::conversationId)
                .column("service_name", Wait::service)
                .column("waits_for", Wait::forService)
                .column("reason", Wait::reason)
                .build());
        if (story.guessed()) {
            streams().report("No key, header or body has this text, so it was taken for the start of an id.");
        }
        if (story.cut()) {
            streams().report("More matches than one timeline holds; search for something rarer, or use find.");
        } else if (!story.complete()) {
            streams()
                    .report("Looked through " + story.examined()
                            + " messages, and there is more to read; raise --reach.");
        }
        return 0;
    }

    @Override
    boolean onlyLooks() {
        return true;
    }
}
