/** RECEIVE, and the other ways in which a message leaves its queue: expiry, and becoming a dead letter. */
@NullMarked
package io.parley.engine.dialog.receive;

import org.jspecify.annotations.NullMarked;
