/** Rules that the API and the engine share. Not for applications. */
@NullMarked
package io.parley.internal;

import org.jspecify.annotations.NullMarked;
