package io.parley.console.text;

import io.parley.engine.catalog.Export;
import io.parley.engine.model.definition.Certificate;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.Route;
import io.parley.engine.model.definition.Schedule;
import java.time.Instant;
import java.util.List;

/** A statement that the page of definitions shows, after a remark, which may be empty. */
public record ShownStatement(String remark, String script) {
    /** What creates an object as it was declared. What has happened to it since is said in words. */
    public static List<ShownStatement> of(Definition definition, Instant now) {
        if (definition instanceof Queue queue && queue.disabledReason() != null) {
            return one(
                    "It is off now (" + queue.disabledReason() + "), which is no part of its definition.",
                    queue.turnedOn());
        }
        if (definition instanceof Schedule schedule && schedule.status() == Schedule.Status.PAUSED) {
            return one("It is paused now, which is no part of its definition.", schedule.turnedOn());
        }
        if (definition instanceof Route route && route.lifetime() != null) {
            return one(
                    (route.isLiveAt(now) ? "It expires at " : "It expired at ")
                            + Formats.time(route.lifetime().expiry())
                            + " UTC. A route that this statement creates starts its lifetime then.",
                    route);
        }
        return definition instanceof Certificate certificate ? of(certificate) : one("", definition);
    }

    private static List<ShownStatement> of(Certificate certificate) {
        if (certificate.request() == null) {
            return one("This imports the certificate without a private key, which is never shown.", certificate);
        }
        if (certificate.encoded() == null) {
            return one(
                    "It has not been issued yet. That happens when a server with a key store starts the endpoint.",
                    certificate);
        }
        var publicPart = new Certificate(
                certificate.name(),
                certificate.owner(),
                null,
                certificate.encoded(),
                certificate.activeForBeginDialog());
        return List.of(
                new ShownStatement(
                        "In another broker this makes a new key, and so a different certificate.",
                        Export.script(certificate)),
                new ShownStatement(
                        "A broker that is to trust this very certificate imports it, without its private key:",
                        Export.script(publicPart)));
    }

    private static List<ShownStatement> one(String remark, Definition definition) {
        return List.of(new ShownStatement(remark, Export.script(definition)));
    }
}
