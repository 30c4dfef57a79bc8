package io.parley.examples.payouts;

import io.parley.RetryLater;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.UUID;

/** The bank's web service, at the address in the system property {@code payouts.bank}. */
final class Bank {
    static final String ADDRESS = "payouts.bank";

    private static final int TOO_MANY_REQUESTS = 429;
    private static final int TIMEOUT_MILLIS = 60_000;

    /** Pays, even if it has paid under this reference before. */
    Receipt pay(UUID reference, Payout payout) throws IOException {
        return call("pay", reference, payout);
    }

    /** Pays unless it has a booking with this reference. */
    Receipt findOrPay(UUID reference, Payout payout) throws IOException {
        return call("find-or-pay", reference, payout);
    }

    private static Receipt call(String verb, UUID reference, Payout payout) throws IOException {
        URI address = URI.create(
                System.getProperty(ADDRESS) + verb + "/" + reference + "/" + payout.id() + "/" + payout.cents());
        var http = (HttpURLConnection) address.toURL().openConnection(Proxy.NO_PROXY);
        try {
            http.setConnectTimeout(TIMEOUT_MILLIS);
            http.setReadTimeout(TIMEOUT_MILLIS);
            http.setRequestMethod("POST");
            // Otherwise this client would repeat by itself a request that gets no answer.
            http.setDoOutput(true);
            http.setFixedLengthStreamingMode(0);
            http.getOutputStream().close();
            if (http.getResponseCode() == TOO_MANY_REQUESTS) {
                throw new RetryLater(Duration.ofSeconds(1));
            }
            try (InputStream answer = http.getInputStream()) {
                return new Receipt(payout.id(), new String(answer.readAllBytes(), StandardCharsets.UTF_8));
            }
        } finally {
            http.disconnect();
        }
    }
}
