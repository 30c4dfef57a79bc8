/** Cuts text into tokens, and does what sqlcmd would: it fills in variables and follows {@code :r}. */
@NullMarked
package io.parley.engine.script.token;

import org.jspecify.annotations.NullMarked;
