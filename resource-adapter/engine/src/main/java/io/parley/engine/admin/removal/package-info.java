/** Finding messages wherever they lie, and purging and erasing them. */
@NullMarked
package io.parley.engine.admin.removal;

import org.jspecify.annotations.NullMarked;
