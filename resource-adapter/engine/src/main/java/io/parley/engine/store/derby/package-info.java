/**
 * Embedded Derby, where this JVM holds the locks. Derby cannot try a lock, and its lock time-out rolls
 * back the caller's transaction, so nothing here ever waits for a row: reads are uncommitted, and what is committed
 * is known from memory.
 */
@NullMarked
package io.parley.engine.store.derby;

import org.jspecify.annotations.NullMarked;
