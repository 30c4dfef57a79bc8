/** The store, its part in a transaction, and what a database must supply. All SQL lies here and below. */
@NullMarked
package io.parley.engine.store;

import org.jspecify.annotations.NullMarked;
