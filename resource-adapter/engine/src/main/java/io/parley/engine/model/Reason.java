package io.parley.engine.model;

import io.parley.BrokerException;
import io.parley.internal.ExactText;

/** Why a message waits or was refused, with Service Broker's error number or 0. */
public record Reason(int number, String text) {
    private static final int MAX_TEXT = 2000;

    /** The text may come from another broker, so it is cut to what a status holds. */
    public Reason {
        text = ExactText.STORED.mended(text.length() > MAX_TEXT ? text.substring(0, MAX_TEXT) : text);
    }

    public static Reason of(BrokerException failure) {
        int number = failure.errorNumber();
        return new Reason(number, String.valueOf(failure.getMessage()).replace(" (error " + number + ")", ""));
    }

    /** The same in characters that a database of any encoding can store. Others become Java's escapes. */
    public Reason inAscii() {
        return new Reason(number, Failure.escaped(text));
    }

    public BrokerException exception() {
        return new BrokerException(number, text);
    }

    @Override
    public String toString() {
        return number == 0 ? text : text + " (error " + number + ")";
    }
}
