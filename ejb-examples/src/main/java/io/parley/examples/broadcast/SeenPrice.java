package io.parley.examples.broadcast;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.UUID;

/** A price that one desk has received. No key forbids a second row for it, so a repeat would show. */
@Entity
@Table(name = "broadcast_seen_price")
public class SeenPrice {
    @Id
    @Column(length = 36)
    private String id = UUID.randomUUID().toString();

    @Column(nullable = false)
    private String desk = "";

    @Column(nullable = false)
    private String symbol = "";

    @Column(nullable = false)
    private long cents;

    @Column(name = "seen_at", nullable = false)
    private LocalDateTime seenAt = LocalDateTime.now(ZoneOffset.UTC);

    protected SeenPrice() {}

    SeenPrice(String desk, Price price) {
        this.desk = desk;
        this.symbol = price.symbol();
        this.cents = price.cents();
    }
}
