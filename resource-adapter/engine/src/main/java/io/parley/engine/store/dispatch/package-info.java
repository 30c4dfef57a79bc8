/**
 * Which message a server tries next. The dispatcher reads ahead in the index of messages, without locks, and hears of
 * this server's commits. Nothing that it holds is trusted: a statement decides, and a wrong hint costs only that.
 */
@NullMarked
package io.parley.engine.store.dispatch;

import org.jspecify.annotations.NullMarked;
