/** Makes the SQL views from their definitions. */
@NullMarked
package io.parley.engine.store.views;

import org.jspecify.annotations.NullMarked;
