/** Reads the DDL of each kind of object from its parse tree. */
@NullMarked
package io.parley.engine.script.ddl;

import org.jspecify.annotations.NullMarked;
