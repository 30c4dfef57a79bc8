/** What a script's author is told: errors, warnings and notices, each with its place. */
@NullMarked
package io.parley.engine.script.finding;

import org.jspecify.annotations.NullMarked;
