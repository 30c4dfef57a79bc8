package io.parley.engine.model.trend;

/** The service that begins dialogs, and their target. Either may be in another broker. */
public record ServicePair(String from, String to) {}
