package io.parley.engine.model.definition;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A value that is worked out from the definitions, and again only when they have changed. */
public final class DerivedValue<T> {
    private record Known<T>(Catalog catalog, T value) {}

    private final Function<Catalog, T> derive;
    private volatile @Nullable Known<T> known;

    public DerivedValue(Function<Catalog, T> derive) {
        this.derive = derive;
    }

    public T of(Catalog catalog) {
        Known<T> last = known;
        if (last == null || last.catalog != catalog) {
            last = new Known<>(catalog, derive.apply(catalog));
            known = last;
        }
        return last.value;
    }
}
