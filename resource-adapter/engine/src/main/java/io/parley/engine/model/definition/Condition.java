package io.parley.engine.model.definition;

import io.parley.engine.model.Like;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/** What a subscription's WHERE asks of a message's headers. As in SQL, a comparison with a missing header is unknown. */
public sealed interface Condition {
    /** In rising order, so that AND is the least of its parts and OR the greatest. */
    enum Truth {
        FALSE,
        UNKNOWN,
        TRUE;

        static Truth of(boolean holds) {
            return holds ? TRUE : FALSE;
        }
    }

    enum Operator {
        EQUAL("="),
        UNEQUAL("<>"),
        LESS("<"),
        AT_MOST("<="),
        GREATER(">"),
        AT_LEAST(">="),
        LIKE("LIKE");

        private final String symbol;

        Operator(String symbol) {
            this.symbol = symbol;
        }

        public String symbol() {
            return symbol;
        }

        private boolean accepts(int order) {
            return switch (this) {
                case EQUAL, LIKE -> order == 0;
                case UNEQUAL -> order != 0;
                case LESS -> order < 0;
                case AT_MOST -> order <= 0;
                case GREATER -> order > 0;
                case AT_LEAST -> order >= 0;
            };
        }
    }

    Truth of(Map<String, String> headers);

    /** A header against a text or, if {@code isNumber}, a decimal number, with which only another can be compared. */
    record Comparison(String header, Operator operator, String value, boolean isNumber) implements Condition {
        public static Comparison equal(String header, String text) {
            return new Comparison(header, Operator.EQUAL, text, false);
        }

        @Override
        public Truth of(Map<String, String> headers) {
            String found = headers.get(header);
            if (found == null) {
                return Truth.UNKNOWN;
            }
            if (!isNumber) {
                return Truth.of(
                        operator == Operator.LIKE
                                ? Like.matches(found, value)
                                : operator.accepts(found.compareTo(value)));
            }
            try {
                return Truth.of(operator.accepts(new BigDecimal(found).compareTo(new BigDecimal(value))));
            } catch (NumberFormatException e) {
                return Truth.UNKNOWN;
            }
        }
    }

    record IsNull(String header) implements Condition {
        @Override
        public Truth of(Map<String, String> headers) {
            return Truth.of(!headers.containsKey(header));
        }
    }

    record Not(Condition negated) implements Condition {
        @Override
        public Truth of(Map<String, String> headers) {
            Truth truth = negated.of(headers);
            return truth == Truth.UNKNOWN ? truth : Truth.of(truth == Truth.FALSE);
        }
    }

    /** AND. Without parts, it holds for every message. */
    record All(List<Condition> parts) implements Condition {
        @Override
        public Truth of(Map<String, String> headers) {
            return parts.stream()
                    .map(part -> part.of(headers))
                    .min(Truth::compareTo)
                    .orElse(Truth.TRUE);
        }
    }

    /** OR, and IN. */
    record Any(List<Condition> parts) implements Condition {
        @Override
        public Truth of(Map<String, String> headers) {
            return parts.stream()
                    .map(part -> part.of(headers))
                    .max(Truth::compareTo)
                    .orElse(Truth.FALSE);
        }
    }
}
