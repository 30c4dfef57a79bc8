/** What DDL needs whether it is applied or run: its files, its private keys and the database that it is for. */
@NullMarked
package io.parley.engine.runner.ddl;

import org.jspecify.annotations.NullMarked;
