/** Parley in Spring Boot. Applications need none of these classes: they use {@code io.parley} and the {@code parley.*} properties. */
@NullMarked
package io.parley.spring;

import org.jspecify.annotations.NullMarked;
