/** What the broker did over time, as it is kept for the last hour, day and week. */
@NullMarked
package io.parley.engine.model.trend;

import org.jspecify.annotations.NullMarked;
