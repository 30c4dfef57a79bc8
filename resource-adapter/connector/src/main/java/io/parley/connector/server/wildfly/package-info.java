/** WildFly's own ways. These classes are loaded in no other server. */
@NullMarked
package io.parley.connector.server.wildfly;

import org.jspecify.annotations.NullMarked;
