/** PostgreSQL, where the database holds the locks. The mechanics are functions in the schema. */
@NullMarked
package io.parley.engine.store.postgres;

import org.jspecify.annotations.NullMarked;
