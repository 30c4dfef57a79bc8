/** What stands in for the application server. Not for applications: it may change in any release. */
@NullMarked
package io.parley.standalone.internal;

import org.jspecify.annotations.NullMarked;
