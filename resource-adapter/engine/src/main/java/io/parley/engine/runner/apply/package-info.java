/** Works out what definitions scripts end with, for {@code check}, {@code apply} and deployment. */
@NullMarked
package io.parley.engine.runner.apply;

import org.jspecify.annotations.NullMarked;
