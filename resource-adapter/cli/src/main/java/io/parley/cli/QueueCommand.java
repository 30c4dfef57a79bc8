package io.parley.cli;

import io.parley.cli.access.Operations;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Turns a queue off or on. */
abstract class QueueCommand extends OperatorCommand {
    @Parameters(paramLabel = "QUEUE", description = "The queue.")
    String queue = "";

    @Command(name = "pause", description = "Turns a queue off. New messages wait in the transmission queue.")
    static final class Pause extends QueueCommand {
        @Override
        int run(Operations broker) {
            broker.pause(queue);
            return done("Queue " + queue + " is off.", "paused", queue);
        }
    }

    @Command(name = "resume", description = "Turns a queue on again.")
    static final class Resume extends QueueCommand {
        @Override
        int run(Operations broker) {
            broker.resume(queue);
            return done("Queue " + queue + " is on.", "resumed", queue);
        }
    }

    @Override
    final boolean onlyLooks() {
        return false;
    }
}
