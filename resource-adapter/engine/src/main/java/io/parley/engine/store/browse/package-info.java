/** Looks into queues and other places for operators, without locking or waiting. */
@NullMarked
package io.parley.engine.store.browse;

import org.jspecify.annotations.NullMarked;
