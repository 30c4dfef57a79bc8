/** The work that the engine does by itself, between deliveries. */
@NullMarked
package io.parley.engine.activation.background;

import org.jspecify.annotations.NullMarked;
