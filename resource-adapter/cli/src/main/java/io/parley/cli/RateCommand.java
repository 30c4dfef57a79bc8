package io.parley.cli;

import io.parley.cli.access.Operations;
import io.parley.engine.model.definition.Rate;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "rate", description = "Sets or removes a queue's rate limit, which status shows.")
final class RateCommand extends OperatorCommand {
    private static final Pattern RATE = Pattern.compile("([1-9]\\d{0,8}) *(?:/| PER ) *(SECOND|MINUTE|HOUR)");

    @Parameters(index = "0", paramLabel = "QUEUE", description = "The queue.")
    String queue = "";

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "RATE",
            description = "Such as 5 per second, 100/minute, 20 per hour, or none.")
    List<String> words = List.of();

    @Override
    void check() {
        rate();
    }

    @Override
    int run(Operations broker) {
        Optional<Rate> rate = rate();
        rate.ifPresentOrElse(limit -> broker.limitRate(queue, limit), () -> broker.removeRateLimit(queue));
        String limit = rate.map(Rate::toString).orElse("NONE");
        return done("The MAX_RATE of queue " + queue + " is " + limit + ".", "max_rate", limit);
    }

    @Override
    boolean onlyLooks() {
        return false;
    }

    private Optional<Rate> rate() {
        String text = String.join(" ", words);
        Matcher rate = RATE.matcher(text.toUpperCase(Locale.ROOT));
        if (rate.matches()) {
            return Optional.of(new Rate(Integer.parseInt(rate.group(1)), Rate.Period.valueOf(rate.group(2))));
        }
        if (text.equalsIgnoreCase("none")) {
            return Optional.empty();
        }
        throw wrongUsage(
                "'" + text + "' is not a rate; give one such as 5 per second, 100 per minute or 20 per hour, or none.");
    }
}
