/** Runs the grammar on one statement, and reads expressions, queries and the statements on dialogs. */
@NullMarked
package io.parley.engine.script.parse;

import org.jspecify.annotations.NullMarked;
