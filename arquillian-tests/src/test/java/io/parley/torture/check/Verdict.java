package io.parley.torture.check;

import jakarta.json.Json;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * What the checker found.
 *
 * @param messages those whose send committed
 * @param rolledBack the sends that were rolled back on purpose
 */
public record Verdict(long messages, long rolledBack, List<Finding> findings) {
    public enum Kind {
        /** Its send committed, and it was never handled. */
        LOST,
        /** It was handled more often than a send of it committed: twice, or once after a rollback. */
        DUPLICATED,
        /** It was handled after a later one of its stream. */
        REORDERED,
        /** A message, dialog or group that the broker still held at the end. */
        STRANDED
    }

    /** One wrong message, or one leftover. */
    public record Finding(Kind kind, String detail) {
        @Override
        public String toString() {
            return kind + " " + detail;
        }
    }

    public Verdict plus(Verdict other) {
        return new Verdict(
                messages + other.messages,
                rolledBack + other.rolledBack,
                Stream.concat(findings.stream(), other.findings.stream()).toList());
    }

    public boolean isClean() {
        return findings.isEmpty();
    }

    public long count(Kind kind) {
        return findings.stream().filter(finding -> finding.kind == kind).count();
    }

    public String toJson(int faults) {
        var json = Json.createObjectBuilder().add("messages", messages).add("faults", faults);
        for (Kind kind : Kind.values()) {
            json.add(kind.name().toLowerCase(Locale.ROOT), count(kind));
        }
        return json.build().toString();
    }
}
