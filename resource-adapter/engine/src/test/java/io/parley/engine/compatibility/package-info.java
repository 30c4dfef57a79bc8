/** Fixtures of each schema version, and the tests that hold later code to them. */
package io.parley.engine.compatibility;
