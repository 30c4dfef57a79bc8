/** Putting messages into queues, finding those that are ready, and taking them out. */
@NullMarked
package io.parley.engine.store.messages;

import org.jspecify.annotations.NullMarked;
