package io.parley.examples.payouts;

import io.parley.Body;
import io.parley.Message;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Positive;

/** Money that is owed. */
public record Payout(
        @NotNull @Pattern(regexp = "[\\w-]{1,36}") String id,
        @NotNull @Pattern(regexp = "[\\w-]{1,36}") String payee,
        @Positive long cents) {
    /** One payee's messages keep their order, and can be found by their header. */
    Message message(String type) {
        return Message.of(type, Body.json(this)).withKey(payee).withHeader("payee", payee);
    }
}
