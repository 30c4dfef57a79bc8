package io.parley.demo.scenario;

import java.util.Map;
import java.util.TreeMap;

/** A story that the demo tells. */
public interface Scenario {
    /** Runs to its end, and throws unless the application's tables show that all went as promised. */
    void run(Stage stage) throws Exception;

    /** The scenario for {@code -Ddemo.scenario=NAME}. */
    static Scenario named(String name) {
        Map<String, Scenario> all = new TreeMap<>();
        all.put("orders", new OrdersScenario());
        all.put("trigger", new TriggerScenario());
        all.put("worker", new WorkerScenario());
        all.put("broadcast", new BroadcastScenario());
        all.put("batch", new BatchScenario());
        all.put("payouts", new PayoutsScenario());
        all.put("reporting", new ReportingScenario(200_000));
        Scenario scenario = all.get(name);
        if (scenario == null) {
            throw new IllegalArgumentException(
                    "There is no scenario '" + name + "'; set demo.scenario to one of " + all.keySet() + ".");
        }
        return scenario;
    }
}
