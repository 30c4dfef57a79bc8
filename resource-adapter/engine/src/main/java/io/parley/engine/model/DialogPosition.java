package io.parley.engine.model;

/** A place in one direction of a dialog: a message, and a fragment of its body. */
public record DialogPosition(long sequence, int fragment) implements Comparable<DialogPosition> {
    public static final DialogPosition START = new DialogPosition(0, 0);

    public DialogPosition nextMessage() {
        return new DialogPosition(sequence + 1, 0);
    }

    public DialogPosition nextFragment() {
        return new DialogPosition(sequence, fragment + 1);
    }

    public boolean isBefore(DialogPosition other) {
        return compareTo(other) < 0;
    }

    public DialogPosition atLeast(DialogPosition other) {
        return isBefore(other) ? other : this;
    }

    @Override
    public int compareTo(DialogPosition other) {
        return sequence != other.sequence
                ? Long.compare(sequence, other.sequence)
                : Integer.compare(fragment, other.fragment);
    }
}
