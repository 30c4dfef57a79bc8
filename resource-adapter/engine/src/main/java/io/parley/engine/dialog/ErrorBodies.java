package io.parley.engine.dialog;

import io.parley.BrokerError;
import io.parley.BrokerException;
import io.parley.MessageTypes;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredBody;
import io.parley.internal.ExactText;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The body of an Error message (SYS-5). */
public final class ErrorBodies {
    private static final Pattern CONTENT =
            Pattern.compile("<Code>(-?\\d{1,10})</Code><Description>([^<]*)</Description>");
    private static final int MAX_DESCRIPTION = 3000;

    private ErrorBodies() {}

    /** An Error message that becomes receivable at the given time; 0 for at once. */
    public static Payload payload(BrokerError error, long notBefore) {
        String description = error.description();
        String xml = "\uFEFF<Error xmlns=\"" + MessageTypes.ERROR + "\"><Code>" + error.code() + "</Code><Description>"
                + escaped(description.substring(0, Math.min(description.length(), MAX_DESCRIPTION)))
                + "</Description></Error>";
        byte[] bytes = xml.getBytes(StandardCharsets.UTF_16LE);
        return Payload.system(
                MessageTypes.ERROR, new StoredBody("application/xml", null, bytes.length, null, bytes), notBefore);
    }

    public static Optional<BrokerError> read(Payload payload) {
        byte[] bytes = payload.body().inline();
        if (!payload.isError() || bytes == null) {
            return Optional.empty();
        }
        Matcher content = CONTENT.matcher(new String(bytes, StandardCharsets.UTF_16LE));
        if (!content.find()) {
            return Optional.empty();
        }
        String description = content.group(2)
                .replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&#13;", "\r")
                .replace("&amp;", "&");
        return Optional.of(new BrokerError((int) Long.parseLong(content.group(1)), description));
    }

    /** Throws unless an application may end a dialog with this code and description. */
    static BrokerError checked(int code, @Nullable String description) {
        if (code <= 0) {
            throw new BrokerException(8419, "The error code is " + code + "; give a number above zero.");
        }
        if (description == null || description.length() > MAX_DESCRIPTION) {
            throw new BrokerException(
                    8422, "An error needs a description, of up to " + MAX_DESCRIPTION + " characters.");
        }
        return new BrokerError(code, ExactText.IN_XML.require(8422, "The error's description", description));
    }

    /** Text as XML content. What XML cannot hold is replaced. */
    static String escaped(String text) {
        var xml = new StringBuilder();
        ExactText.IN_XML.mended(text).codePoints().forEach(point -> {
            switch (point) {
                case '&' -> xml.append("&amp;");
                case '<' -> xml.append("&lt;");
                case '>' -> xml.append("&gt;");
                case '\r' -> xml.append("&#13;");
                default -> xml.appendCodePoint(point);
            }
        });
        return xml.toString();
    }
}
