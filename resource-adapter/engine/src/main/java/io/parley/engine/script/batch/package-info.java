/** Divides tokens into batches, blocks and statements, and tells the broker's statements from the rest. */
@NullMarked
package io.parley.engine.script.batch;

import org.jspecify.annotations.NullMarked;
