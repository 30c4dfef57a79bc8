/**
 * Objects to XML or JSON and back, with nothing dropped and nothing made up. Not for applications.
 *
 * <p>Jakarta XML Binding and JSON Binding do the mapping. Both are lenient and have no strict mode, so this package
 * holds each text against its class, and each object against what will be written of it. It also binds the records
 * that they cannot.
 */
@NullMarked
package io.parley.internal.binding;

import org.jspecify.annotations.NullMarked;
