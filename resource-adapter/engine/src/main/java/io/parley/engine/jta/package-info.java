/** The host for all surroundings that have JTA. No other part of the engine knows it. */
@NullMarked
package io.parley.engine.jta;

import org.jspecify.annotations.NullMarked;
