package io.parley.engine.admin.search;

import io.parley.BrokerException;
import io.parley.Story;
import io.parley.engine.admin.removal.TextScan;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.model.IdRange;
import io.parley.internal.ExactText;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Answers a search with a story. It locks nothing, and waits for no transaction. */
public record Searches(Dialogs dialogs) {
    private static final int MOST_HITS = 100;
    private static final int LONGEST_TEXT = 4000;
    /** Fewer digits are the start of many ids, and may well be an order number. */
    private static final int TELLING_DIGITS = 8;

    public Story search(@Nullable String given, long reach) {
        String text = given == null ? "" : ExactText.STORED.require("The text to look for", given.strip());
        if (text.isEmpty() || text.length() > LONGEST_TEXT) {
            throw new BrokerException(
                    "The text to look for has " + text.length() + " characters; give 1 to " + LONGEST_TEXT + ".");
        }
        if (reach < 1) {
            throw new BrokerException("The reach is " + reach + "; give 1 or more.");
        }
        IdRange ids = IdRange.parse(text).orElse(null);
        var scan = new TextScan(dialogs, text, id -> ids != null && ids.includes(id), MOST_HITS);
        List<TextScan.Hit> hits = scan.run(reach);
        return dialogs.call(op -> {
            var leads = new StoryDialogs(op);
            boolean telling = ids != null && ids.digits() >= TELLING_DIGITS;
            if (ids != null && telling) {
                leads.addAnyWith(ids);
            }
            boolean complete = leads.addGroupKey(text, reach) && scan.isComplete();
            hits.stream().filter(hit -> telling || hit.byText()).forEach(leads::add);
            boolean guessing = leads.isEmpty();
            if (ids != null && !telling && guessing) {
                leads.addAnyWith(ids);
                hits.forEach(leads::add);
            }
            leads.followGroups();

            List<FoundDialog> found = leads.read();
            var events = new StoryTimeline(op);
            found.forEach(events::add);
            leads.others().forEach(events::add);
            return new Story(
                    found.stream().flatMap(dialog -> dialog.sides().stream()).toList(),
                    events.inOrder(),
                    found.stream()
                            .flatMap(dialog -> WaitingParties.of(op, dialog.history()).stream())
                            .toList(),
                    scan.examined(),
                    complete,
                    leads.isCut() || hits.size() == MOST_HITS,
                    guessing && !leads.isEmpty());
        });
    }

    /** The conversation ids of some dialogs that have a conversation id or a handle in a range. */
    public List<UUID> conversations(IdRange ids) {
        return dialogs.call(op -> {
            var leads = new StoryDialogs(op);
            leads.addDialogs(ids);
            return leads.conversationIds();
        });
    }
}
