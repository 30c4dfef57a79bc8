/** Sides, their conversation groups, and the locks on them. */
@NullMarked
package io.parley.engine.store.sides;

import org.jspecify.annotations.NullMarked;
