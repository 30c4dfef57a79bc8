/** The errors of messages that have failed, and the dead letters. */
@NullMarked
package io.parley.engine.store.failures;

import org.jspecify.annotations.NullMarked;
