/** The two ways to a broker: through its database, and through its server's console. */
@NullMarked
package io.parley.cli.access;

import org.jspecify.annotations.NullMarked;
