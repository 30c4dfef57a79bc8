package io.parley.spring;

import io.parley.engine.host.Workers;
import io.parley.engine.model.EngineSettings;

/** Lets Parley's own test slice run the engine by hand. Not for applications. */
public interface EngineTuning {
    default EngineSettings settings(EngineSettings configured) {
        return configured;
    }

    default Workers workers(Workers threads) {
        return threads;
    }
}
