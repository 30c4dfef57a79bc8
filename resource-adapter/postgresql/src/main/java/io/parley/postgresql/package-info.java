/**
 * Tells a silent network or server from a long statement, and ends what the first leaves hanging. It lies below the
 * connection pool, so it covers the application's statements too, and works while the pool has run dry.
 */
@NullMarked
package io.parley.postgresql;

import org.jspecify.annotations.NullMarked;
