/** Runs statements one by one, for {@code run} and the shell. */
@NullMarked
package io.parley.engine.runner.session;

import org.jspecify.annotations.NullMarked;
