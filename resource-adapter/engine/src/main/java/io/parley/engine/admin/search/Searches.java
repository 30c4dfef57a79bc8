package io.parley.engine.admin.search;

import io.parley.BrokerException;
import io.parley.DialogSide;
import io.parley.Story;
import io.parley.engine.admin.removal.TextScan;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.model.IdRange;
import io.parley.internal.ExactText;
import java.util.ArrayList;
import java.util.Comparator;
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
        if (ids != null && ids.digits() < TELLING_DIGITS) {
            Story story = search(text, null, reach);
            if (!story.timeline().isEmpty()) {
                return story;
            }
        }
        return search(text, ids, reach);
    }

    /** The conversation ids of some dialogs that have a conversation id or a handle in a range. */
    public List<UUID> conversations(IdRange ids) {
        return dialogs.call(op -> {
            var leads = new Leads(op);
            leads.addDialogs(ids);
            return List.copyOf(leads.dialogs().keySet());
        });
    }

    private Story search(String text, @Nullable IdRange ids, long reach) {
        var scan = new TextScan(dialogs, text, id -> ids != null && ids.includes(id), MOST_HITS);
        List<TextScan.Hit> hits = scan.run(reach);
        return dialogs.call(op -> {
            var leads = new Leads(op);
            if (ids != null) {
                leads.addAnyWith(ids);
            }
            boolean allSides = leads.addGroupKey(text, reach);
            hits.forEach(leads::add);
            leads.followGroups();

            var events = new Events(op);
            List<DialogSide> sides = new ArrayList<>();
            List<Story.Wait> waits = new ArrayList<>();
            List<FoundDialog> found = new ArrayList<>();
            leads.dialogs()
                    .forEach((id, matches) -> FoundDialog.read(op, id, matches).ifPresent(found::add));
            found.sort(Comparator.comparingLong(FoundDialog::begunAt));
            for (FoundDialog dialog : found) {
                sides.addAll(dialog.sides());
                events.add(dialog);
                waits.addAll(Waits.of(op, dialog.history()));
            }
            hits.stream().filter(hit -> hit.outline().receiver() == null).forEach(events::add);
            boolean cut = leads.isCut() || hits.size() == MOST_HITS;
            return new Story(sides, events.inOrder(), waits, scan.examined(), scan.isComplete() && allSides, cut);
        });
    }
}
