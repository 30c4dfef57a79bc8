package io.parley.console.page;

import io.parley.DialogSelector;
import io.parley.DialogState;
import io.parley.console.security.Problem;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Reads a selector of dialogs from an address, for the pages and the API alike. */
public final class DialogQuery {
    public static final List<String> NAMES = List.of("service", "farService", "state", "olderThan", "id");

    private DialogQuery() {}

    /** Refuses any parameter but a selector's and the others given, since a slip would end more dialogs than were meant. */
    public static DialogSelector selector(ListQuery query, String... others) {
        for (String name : query.uri().getQueryParameters().keySet()) {
            if (!NAMES.contains(name) && !List.of(others).contains(name)) {
                throw new Problem.Raised(400, "'" + name + "' is not one of " + NAMES + ".");
            }
        }
        return new DialogSelector(
                query.get("service"),
                query.get("farService"),
                query.all("state").stream()
                        .map(name -> ListQuery.constant(DialogState.class, name))
                        .collect(Collectors.toSet()),
                Optional.ofNullable(query.get("olderThan"))
                        .map(DialogQuery::duration)
                        .orElse(null),
                query.all("id").stream().map(Problem::uuid).collect(Collectors.toSet()));
    }

    private static Duration duration(String text) {
        try {
            return Duration.parse(text);
        } catch (DateTimeException e) {
            throw new Problem.Raised(400, "'" + text + "' is not an age; write one as PT30M, PT2H or P7D.");
        }
    }
}
