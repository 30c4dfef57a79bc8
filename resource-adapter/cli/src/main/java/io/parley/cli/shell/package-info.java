/** The shell: its prompt, and where its statements run. */
@NullMarked
package io.parley.cli.shell;

import org.jspecify.annotations.NullMarked;
