/** The SQL of deduplication, of the outbox and of topics' history. */
@NullMarked
package io.parley.engine.store.patterns;

import org.jspecify.annotations.NullMarked;
