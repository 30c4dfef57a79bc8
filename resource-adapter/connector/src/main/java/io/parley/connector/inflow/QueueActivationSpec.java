package io.parley.connector.inflow;

import io.parley.engine.activation.ReaderSettings;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.ResourceAdapter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A service program's activation properties. Numbers are taken as text, so that a bad one is reported by name. */
public class QueueActivationSpec implements ActivationSpec {
    static final List<String> PROPERTIES =
            List.of("queue", "maxReaders", "batchSize", "messagesPerTransaction", "transactionTimeout");

    private final Map<String, String> properties = new HashMap<>();
    private @Nullable ResourceAdapter adapter;

    public void setQueue(String queue) {
        properties.put("queue", queue);
    }

    public void setMaxReaders(String count) {
        properties.put("maxReaders", count);
    }

    public void setBatchSize(String count) {
        properties.put("batchSize", count);
    }

    public void setMessagesPerTransaction(String count) {
        properties.put("messagesPerTransaction", count);
    }

    public void setTransactionTimeout(String seconds) {
        properties.put("transactionTimeout", seconds);
    }

    /** Activation checks the properties instead, because only there can a refusal suit its cause. */
    @Override
    public void validate() {}

    ReaderSettings settings() {
        return ReaderSettings.parse(properties);
    }

    @Override
    public @Nullable ResourceAdapter getResourceAdapter() {
        return adapter;
    }

    @Override
    public void setResourceAdapter(ResourceAdapter adapter) {
        this.adapter = adapter;
    }
}
