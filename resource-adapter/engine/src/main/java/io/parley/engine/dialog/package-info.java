/**
 * The rules of dialogs: begin, send, arrival, receive, end, timers and groups. Each is written once, as a static method
 * on an {@link io.parley.engine.dialog.Operation}, for every database and every front end.
 */
@NullMarked
package io.parley.engine.dialog;

import org.jspecify.annotations.NullMarked;
