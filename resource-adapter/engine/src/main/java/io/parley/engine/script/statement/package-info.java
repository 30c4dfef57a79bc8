/** A script as it was read: its batches, statements and expressions. */
@NullMarked
package io.parley.engine.script.statement;

import org.jspecify.annotations.NullMarked;
