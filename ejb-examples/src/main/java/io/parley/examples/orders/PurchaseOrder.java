package io.parley.examples.orders;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An order and the answers so far. It has no version column: the conversation group is its lock. */
@Entity
@Table(name = "purchase_order")
public class PurchaseOrder {
    /** Where an order stands. */
    public enum Status {
        PLACED,
        CONFIRMED,
        REFUSED,
        FAILED
    }

    @Id
    @Column(name = "order_number", length = 36)
    private String number = UUID.randomUUID().toString();

    @Column(name = "placed_at", nullable = false)
    private LocalDateTime placedAt = LocalDateTime.now(ZoneOffset.UTC);

    private String customer = "";
    private String item = "";
    private int quantity;
    private long cents;
    private @Nullable Boolean inStock;
    private @Nullable Boolean paid;

    @Enumerated(EnumType.STRING)
    private Status status = Status.PLACED;

    protected PurchaseOrder() {}

    PurchaseOrder(NewOrder wanted) {
        customer = wanted.customer();
        item = wanted.item();
        quantity = wanted.quantity();
        cents = wanted.cents();
    }

    String number() {
        return number;
    }

    NewOrder wanted() {
        return new NewOrder(customer, item, quantity, cents);
    }

    Status status() {
        return status;
    }

    void stockAnswered(boolean held) {
        inStock = held;
    }

    void creditAnswered(boolean approved) {
        paid = approved;
    }

    /** Decides the order once both answers are in, and says whether it did. */
    boolean complete() {
        if (inStock == null || paid == null) {
            return false;
        }
        status = inStock && paid ? Status.CONFIRMED : Status.REFUSED;
        return true;
    }

    void fail() {
        status = Status.FAILED;
    }
}
