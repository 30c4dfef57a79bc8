package io.parley.engine.activation.background;

import java.util.function.BooleanSupplier;

/** Runs a chore while there is work for it, and once more so that it sees the work gone. */
final class ConditionalChore implements Housekeeper.Chore {
    private final Housekeeper.Chore chore;
    private final BooleanSupplier needed;
    private boolean unfinished;

    ConditionalChore(Housekeeper.Chore chore, BooleanSupplier needed) {
        this.chore = chore;
        this.needed = needed;
    }

    @Override
    public boolean step() {
        boolean hasWork = needed.getAsBoolean();
        if (!hasWork && !unfinished) {
            return false;
        }
        unfinished = true;
        boolean more = chore.step();
        unfinished = hasWork || more;
        return more;
    }

    @Override
    public void rewind() {
        unfinished = true;
        chore.rewind();
    }
}
