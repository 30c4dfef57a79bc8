/** Failing messages and dead letters, as an operator lists, groups, retries, corrects and discards them. */
@NullMarked
package io.parley.engine.admin.failures;

import org.jspecify.annotations.NullMarked;
