package io.parley.engine.model.definition;

import io.parley.Body;
import org.jspecify.annotations.Nullable;

/** A SCHEDULE, which sends the same message at each time of a cron expression. */
public record Schedule(String name, Cron cron, Sends sends, Missed missed, Status status) implements Definition {
    /** The most characters in a body. */
    public static final int MAX_BODY = 4000;

    /** The message, and its channel. */
    public record Sends(
            String fromService,
            String toService,
            String contract,
            String type,
            @Nullable String body) {
        public Body asBody() {
            return body == null ? Body.empty() : Body.text(body);
        }
    }

    /** How many messages are sent for the times that passed while no server was running. */
    public enum Missed {
        ONCE,
        EACH
    }

    public enum Status {
        ON,
        OFF,
        /** Turned off while it was in use, which is not a script's to undo. */
        PAUSED;

        public static Status declared(boolean on) {
            return on ? ON : OFF;
        }
    }

    public boolean isOn() {
        return status == Status.ON;
    }

    public Schedule turnedOn() {
        return new Schedule(name, cron, sends, missed, Status.ON);
    }

    public Schedule paused() {
        return new Schedule(name, cron, sends, missed, Status.PAUSED);
    }

    @Override
    public ObjectKey key() {
        return ObjectKind.SCHEDULE.key(name);
    }
}
