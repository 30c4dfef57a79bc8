/** What JUnit must be able to reach. Not for applications: it may change in any release. */
@NullMarked
package io.parley.testing.internal;

import org.jspecify.annotations.NullMarked;
