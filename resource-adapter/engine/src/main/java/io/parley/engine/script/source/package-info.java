/** Where a script's text comes from: files, the class path, encodings and the values of variables. */
@NullMarked
package io.parley.engine.script.source;

import org.jspecify.annotations.NullMarked;
