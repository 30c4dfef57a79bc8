package io.parley.engine.admin.failures;

import java.util.Locale;

/** What an operator can do with failures. */
public enum Remedy {
    RETRY,
    DISCARD;

    void applyTo(LockedFailures chosen) {
        switch (this) {
            case RETRY -> chosen.retry();
            case DISCARD -> chosen.discard();
        }
    }

    /** Its name in a sentence. */
    public String verb() {
        return name().toLowerCase(Locale.ROOT);
    }
}
