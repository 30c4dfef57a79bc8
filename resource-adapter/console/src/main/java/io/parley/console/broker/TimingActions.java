package io.parley.console.broker;

import io.parley.console.security.Problem;
import io.parley.engine.model.definition.Rate;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import java.util.stream.Stream;

/** The changes to schedules and rate limits, for a page or for the API. */
@RequestScoped
public class TimingActions {
    @Inject
    Actions actions;

    public void pause(String schedule) {
        actions.change("pause schedule " + schedule, admin -> admin.pauseSchedule(schedule));
    }

    public void resume(String schedule) {
        actions.change("resume schedule " + schedule, admin -> admin.resumeSchedule(schedule));
    }

    public void fire(String schedule) {
        actions.change("fire schedule " + schedule, admin -> admin.fire(schedule));
    }

    /** Takes the number and the period as they were typed. */
    public Rate limit(String queue, String calls, String per) {
        Rate.Period period = Stream.of(Rate.Period.values())
                .filter(known -> known.name().equalsIgnoreCase(per))
                .findFirst()
                .orElseThrow(() ->
                        new Problem.Raised(400, "A rate is per second, minute or hour, and not per '" + per + "'."));
        var rate = new Rate(number(calls), period);
        actions.change(
                "limit queue " + queue + " to " + rate, admin -> admin.limitRate(queue, rate.calls(), period.unit()));
        return rate;
    }

    public void removeLimit(String queue) {
        actions.change("remove the rate limit of queue " + queue, admin -> admin.removeRateLimit(queue));
    }

    private static int number(String calls) {
        try {
            return Integer.parseInt(calls.strip());
        } catch (NumberFormatException e) {
            throw new Problem.Raised(
                    400, "'" + calls + "' is not a whole number of calls, up to " + Integer.MAX_VALUE + ".");
        }
    }
}
