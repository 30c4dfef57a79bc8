/** Creates, migrates and verifies the schema. */
@NullMarked
package io.parley.engine.store.schema;

import org.jspecify.annotations.NullMarked;
