/** Changes of the definitions, and what they do to open dialogs. */
@NullMarked
package io.parley.engine.dialog.change;

import org.jspecify.annotations.NullMarked;
