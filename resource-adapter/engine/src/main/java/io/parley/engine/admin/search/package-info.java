/** The search for one piece of business, and its story. */
@NullMarked
package io.parley.engine.admin.search;

import org.jspecify.annotations.NullMarked;
