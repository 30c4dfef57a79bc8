/** Connections, statements, rows, and what their failures mean. Nothing here knows a table. */
@NullMarked
package io.parley.engine.store.jdbc;

import org.jspecify.annotations.NullMarked;
