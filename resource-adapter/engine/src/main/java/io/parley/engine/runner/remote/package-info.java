/** Carries the output of a script to a command in another process. */
@NullMarked
package io.parley.engine.runner.remote;

import org.jspecify.annotations.NullMarked;
