/** Sets up, runs and manages servers on loopback, for the demo and for the tests. */
@NullMarked
package io.parley.demo.server;

import org.jspecify.annotations.NullMarked;
