/** Request and reply. */
@NullMarked
package io.parley.engine.dialog.request;

import org.jspecify.annotations.NullMarked;
