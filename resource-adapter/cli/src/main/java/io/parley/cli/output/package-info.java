/** How the command writes results, for people and for programs. */
@NullMarked
package io.parley.cli.output;

import org.jspecify.annotations.NullMarked;
