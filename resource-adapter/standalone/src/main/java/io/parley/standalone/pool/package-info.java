/** The pool and the transaction manager of a broker that is given only a URL. Not for applications. */
@NullMarked
package io.parley.standalone.pool;

import org.jspecify.annotations.NullMarked;
