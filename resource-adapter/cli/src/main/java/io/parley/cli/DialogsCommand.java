package io.parley.cli;

import io.parley.DialogSide;
import io.parley.cli.access.Operations;
import io.parley.cli.output.ResultBuilder;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "dialogs", description = "Lists the sides of dialogs.")
final class DialogsCommand extends ListingCommand {
    @Mixin
    private DialogOptions options = new DialogOptions();

    DialogsCommand() {
        super(1000);
    }

    @Override
    int run(Operations broker) {
        List<DialogSide> sides = broker.dialogs(options.selector(), max);
        print(new ResultBuilder<>(sides)
                .column("conversation_id", DialogSide::conversationId)
                .column("conversation_handle", DialogSide::handle)
                .column("side", DialogSide::side)
                .column("service_name", DialogSide::service)
                .column("far_service", DialogSide::farService)
                .column("state", DialogSide::state)
                .column("conversation_group_key", DialogSide::groupKey)
                .column("sent", DialogSide::sent)
                .column("received", DialogSide::received)
                .column("begun_at", DialogSide::begunAt)
                .column("expires_at", DialogSide::expiresAt)
                .build());
        if (sides.size() == max) {
            streams().report("There may be more; raise --max.");
        }
        return 0;
    }
}
