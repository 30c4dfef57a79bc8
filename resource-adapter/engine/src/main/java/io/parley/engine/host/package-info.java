/** All that the engine needs from its surroundings. A server, a framework or a plain program gives it one {@link io.parley.engine.host.Host}. */
@NullMarked
package io.parley.engine.host;

import org.jspecify.annotations.NullMarked;
