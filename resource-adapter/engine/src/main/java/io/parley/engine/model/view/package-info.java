/**
 * The columns of the views, each declared once. The shell evaluates them on its rows, and the store writes them into
 * CREATE VIEW.
 */
@NullMarked
package io.parley.engine.model.view;

import org.jspecify.annotations.NullMarked;
