/** MySQL and MariaDB, where every lock is on one row of InnoDB, found by its whole primary key. */
@NullMarked
package io.parley.engine.store.mysql;

import org.jspecify.annotations.NullMarked;
