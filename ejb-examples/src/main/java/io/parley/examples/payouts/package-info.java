/** Payouts go to a bank outside the database, each once and within the bank's rate, also across a crash. */
@NullMarked
package io.parley.examples.payouts;

import org.jspecify.annotations.NullMarked;
