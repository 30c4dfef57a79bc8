package io.parley.internal.binding;

import org.jspecify.annotations.Nullable;

/** A text does not fit its class, or an object does not fit its format. */
final class MisfitException extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int MAX_QUOTED_LENGTH = 60;

    MisfitException(String field, String problem) {
        this(field, problem, null);
    }

    MisfitException(String field, String problem, @Nullable Throwable cause) {
        super(field + " " + problem, cause);
    }

    static MisfitException missing(String field, Class<?> primitive) {
        return new MisfitException(field, "is missing or null, which the type " + primitive + " cannot be.");
    }

    static MisfitException unsettable(String field) {
        return new MisfitException(
                field, "has a field that cannot be set; make it public, give it a setter, or use a record.");
    }

    static MisfitException value(String field, String text, String expected) {
        boolean fits = text.codePointCount(0, text.length()) <= MAX_QUOTED_LENGTH;
        String quoted = fits ? text : text.substring(0, text.offsetByCodePoints(0, MAX_QUOTED_LENGTH)) + "…";
        return new MisfitException(field, "is '" + quoted + "', which is not " + expected + ".");
    }
}
