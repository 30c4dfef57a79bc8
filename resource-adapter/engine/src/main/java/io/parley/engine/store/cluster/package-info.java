/** How the servers that share a database wake each other. A notice that is lost costs only a poll. */
@NullMarked
package io.parley.engine.store.cluster;

import org.jspecify.annotations.NullMarked;
