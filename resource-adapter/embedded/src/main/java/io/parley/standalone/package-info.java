/** Parley in a plain Java program. Start with {@link io.parley.standalone.StandaloneBroker}. */
@NullMarked
package io.parley.standalone;

import org.jspecify.annotations.NullMarked;
