/** Applies, deploys and runs scripts on a broker. Start at {@code Scripts}. */
@NullMarked
package io.parley.engine.runner;

import org.jspecify.annotations.NullMarked;
