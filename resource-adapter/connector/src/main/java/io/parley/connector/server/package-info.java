/** What differs between application servers. All else in the adapter uses only what Jakarta EE promises. */
@NullMarked
package io.parley.connector.server;

import org.jspecify.annotations.NullMarked;
