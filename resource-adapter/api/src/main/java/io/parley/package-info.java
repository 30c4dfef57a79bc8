/**
 * Parley's API: dialogs between services, whose queues are tables in the application's own datasource.
 *
 * <p>Start at {@link io.parley.BrokerConnectionFactory} to send, and at {@link io.parley.ServiceProgram} to receive.
 *
 * <p>Code that compiles against one release compiles and links against the later ones of the same major version, if it
 * leaves them room to grow. Applications implement only {@code ServiceProgram} and {@code BrokerConnectionFactory}; the
 * other interfaces may gain methods. An enum may gain constants, so give a switch a default. A record may gain
 * components and keeps its old constructor, so read it by its accessors. Other packages under {@code io.parley} are
 * internal, except {@code io.parley.standalone} and {@code io.parley.testing}.
 */
@NullMarked
package io.parley;

import org.jspecify.annotations.NullMarked;
