package io.parley.engine.admin.removal;

import io.parley.FoundMessage;
import io.parley.FoundMessage.Place;
import io.parley.MessageSelector;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.store.browse.MessageScan;
import io.parley.engine.store.browse.MessageScan.Content;
import io.parley.engine.store.browse.MessageScan.Outline;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;

/**
 * Reads messages in each place where {@link Removals#find} does, for a text that may be a key, a header's value, a part
 * of a body or a name, or for an id. Unlike that, it stops at a limit.
 */
public final class TextScan {
    /** A body counts as one more message for each so many bytes. */
    private static final int BYTES_PER_MESSAGE = 2048;

    /**
     * A message that matches.
     *
     * @param byText false if only its id does
     */
    public record Hit(FoundMessage message, Outline outline, boolean byText) {}

    private final Dialogs dialogs;
    private final String text;
    private final Predicate<UUID> ids;
    private final Selection byBody;
    private final int most;
    private final List<Hit> hits = new ArrayList<>();
    private long examined;
    private boolean complete = true;

    /** It stops at {@code most} hits. */
    public TextScan(Dialogs dialogs, String text, Predicate<UUID> ids, int most) {
        this.dialogs = dialogs;
        this.text = text;
        this.ids = ids;
        this.most = most;
        this.byBody = dialogs.call(op -> Selection.of(op, MessageSelector.text(text), false));
    }

    /** Reads up to {@code reach} messages in each place. */
    public List<Hit> run(long reach) {
        for (Place place : Place.values()) {
            complete &= scan(place, reach);
        }
        return hits;
    }

    public long examined() {
        return examined;
    }

    /** Whether it has read all that there is. */
    public boolean isComplete() {
        return complete;
    }

    private boolean scan(Place place, long reach) {
        long left = reach;
        boolean all = true;
        for (List<Outline> page = page(place, MessageScan.Key.START);
                !page.isEmpty();
                page = page(place, page.get(page.size() - 1).key())) {
            for (Outline outline : page) {
                if (left == 0 || hits.size() == most) {
                    return false;
                }
                Content content = outline.content();
                long cost = content == null ? 1 : 1 + content.body().length() / BYTES_PER_MESSAGE;
                boolean withBody = cost <= left;
                all &= withBody;
                left -= withBody ? cost : 1;
                examined++;
                examine(place, outline, withBody);
            }
        }
        return all;
    }

    private void examine(Place place, Outline outline, boolean withBody) {
        if (!byBody.mayInclude(place, outline)) {
            return;
        }
        Content content = outline.content();
        boolean byId = LocatedMessage.id(place, outline).filter(ids).isPresent();
        boolean byText = matchesOutline(outline)
                || (content != null && (content.name().contains(text) || (withBody && holdsText(content))));
        if (byId || byText || content == null) {
            dialogs.call(op -> new Locator(op, place).read(outline))
                    .filter(message -> byId || byText || byBody.includes(message))
                    .ifPresent(message -> hits.add(new Hit(message, outline, byText || !byId)));
        }
    }

    private boolean matchesOutline(Outline outline) {
        return text.equals(outline.messageKey())
                || outline.groupKeys().contains(text)
                || Selection.headers(outline.headers()).entrySet().stream()
                        .anyMatch(header -> text.equals(header.getValue())
                                || text.equals(header.getKey() + "=" + header.getValue()));
    }

    private boolean holdsText(Content content) {
        return byBody.includesBody(dialogs, content.body());
    }

    private List<Outline> page(Place place, MessageScan.Key after) {
        return dialogs.call(op -> op.storage().messageScan().withContent().after(place, after, false));
    }
}
