package io.parley.console.draw;

import io.parley.Side;
import io.parley.console.text.Formats;
import io.parley.console.text.Links;
import io.parley.console.text.StatusLabel;
import io.parley.engine.admin.browse.BrowsedMessage;
import io.parley.engine.admin.browse.DialogHistory;
import io.parley.engine.admin.browse.MessageArea;
import java.util.ArrayList;
import java.util.List;

/** A dialog as arrows between two lifelines, the initiator's on the left. */
public record Sequence(List<Arrow> arrows, int height) {
    public static final int WIDTH = 960;
    public static final int LEFT = 210;
    public static final int RIGHT = 750;
    private static final int FIRST = 118;
    private static final int STEP = 58;
    private static final int LOOP = 70;
    private static final int HEAD = 9;

    /**
     * One line of the diagram.
     *
     * @param line the path of its shaft
     * @param head the path of its point
     * @param link empty where there is no message to open
     */
    public record Arrow(
            int y, String line, String head, String label, String note, String time, String tone, String link) {}

    public static Sequence of(DialogHistory history, long now) {
        List<Arrow> arrows = new ArrayList<>();
        for (DialogHistory.Step step : history.steps()) {
            int y = FIRST + STEP * arrows.size();
            arrows.add(
                    step instanceof DialogHistory.Stored stored
                            ? stored(stored, y, now)
                            : step instanceof DialogHistory.Gap gap
                                    ? gap(gap, y)
                                    : turns((DialogHistory.Turns) step, y));
        }
        return new Sequence(arrows, FIRST + STEP * Math.max(arrows.size(), 1) - STEP / 4);
    }

    private static Arrow stored(DialogHistory.Stored step, int y, long now) {
        BrowsedMessage message = step.message();
        StatusLabel standing = StatusLabel.of(message, now);
        int to = lifeline(step.sender().opposite());
        int from = lifeline(step.sender());
        int direction = Integer.signum(to - from);
        // A message that has not arrived stops short, and one from the side's own broker leaves from no peer.
        int end = message.location().area() == MessageArea.TRANSMISSION ? to - direction * LOOP : to;
        int start = message.isInSequence() ? from : from + direction * 2 * LOOP;
        String origin = message.isInSequence() ? "#" + message.envelope().sequence() : "From the broker";
        return new Arrow(
                y,
                shaft(start, end, y),
                head(end, direction, y),
                Formats.tail(Formats.type(message.type()), 56),
                origin + " · " + standing.words() + " · "
                        + Formats.size(message.body().length()),
                Formats.clock(message.time()),
                standing.tone(),
                Links.message(message));
    }

    private static Arrow gap(DialogHistory.Gap gap, int y) {
        int from = lifeline(gap.sender());
        int to = lifeline(gap.sender().opposite());
        return new Arrow(
                y,
                shaft(from, to, y),
                head(to, Integer.signum(to - from), y),
                Formats.count(gap.count(), gap.leftOut() ? "more message" : "message"),
                numbers(gap) + why(gap.leftOut()),
                "",
                "gone",
                "");
    }

    private static Arrow turns(DialogHistory.Turns turns, int y) {
        DialogHistory.Gap out = turns.ofInitiator();
        DialogHistory.Gap back = turns.ofTarget();
        return new Arrow(
                y,
                shaft(LEFT + HEAD, RIGHT, y),
                head(LEFT, -1, y) + head(RIGHT, 1, y),
                Formats.count(out.count() + back.count(), "message") + " in both directions",
                numbers(out) + " out, " + numbers(back) + " back" + why(out.leftOut() || back.leftOut()),
                "",
                "gone",
                "");
    }

    private static String numbers(DialogHistory.Gap gap) {
        return "#" + gap.first() + (gap.count() == 1 ? "" : " to #" + (gap.first() + gap.count() - 1));
    }

    private static String why(boolean leftOut) {
        return leftOut ? " · Too many to draw" : " · No longer stored";
    }

    private static int lifeline(Side side) {
        return side == Side.INITIATOR ? LEFT : RIGHT;
    }

    private static String shaft(int from, int to, int y) {
        return "M" + from + " " + y + "H" + (to - Integer.signum(to - from) * HEAD);
    }

    private static String head(int x, int direction, int y) {
        return "M" + x + " " + y + "l" + -direction * HEAD + " -4.5v9z";
    }
}
