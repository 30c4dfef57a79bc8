/** The order example in Spring Boot. */
@NullMarked
package io.parley.examples.spring;

import org.jspecify.annotations.NullMarked;
