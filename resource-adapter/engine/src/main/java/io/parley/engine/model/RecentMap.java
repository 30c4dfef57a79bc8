package io.parley.engine.model;

import java.util.LinkedHashMap;
import java.util.Map;

/** A map that keeps only the entries that were used last. Even a read changes it, so its owner must lock around all use. */
public final class RecentMap<K, V> extends LinkedHashMap<K, V> {
    private static final long serialVersionUID = 1;

    private final int capacity;

    public RecentMap(int capacity) {
        super(16, 0.75f, true);
        this.capacity = capacity;
    }

    @Override
    protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
        return size() > capacity;
    }
}
