/** SEND: where a message goes, and how it gets into its queue or the transmission queue. */
@NullMarked
package io.parley.engine.dialog.send;

import org.jspecify.annotations.NullMarked;
