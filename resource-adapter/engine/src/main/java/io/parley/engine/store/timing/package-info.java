/** The SQL of rates, schedules, expiry and named messages, which is the same on every database. */
@NullMarked
package io.parley.engine.store.timing;

import org.jspecify.annotations.NullMarked;
