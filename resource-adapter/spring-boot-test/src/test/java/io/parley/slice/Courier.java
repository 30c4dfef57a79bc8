package io.parley.slice;

import org.springframework.stereotype.Component;

/** A component that has no place in the slice. */
@Component
class Courier {
    Courier() {
        throw new IllegalStateException("The slice has started a component that it should have left out");
    }
}
