/** T-SQL's values, expressions and simple queries, and the {@code sys.} views of the definitions. No database. */
@NullMarked
package io.parley.engine.runner.query;

import org.jspecify.annotations.NullMarked;
