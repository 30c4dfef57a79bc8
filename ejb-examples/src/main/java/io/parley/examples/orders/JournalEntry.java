package io.parley.examples.orders;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Index;
import jakarta.persistence.Table;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.UUID;

/** One step that was done for an order. No key forbids a second of its kind, so a repeat would show. */
@Entity
@Table(name = "order_journal", indexes = @Index(columnList = "order_number"))
public class JournalEntry {
    @Id
    @Column(length = 36)
    private String id = UUID.randomUUID().toString();

    @Column(name = "order_number", length = 36)
    private String orderNumber = "";

    @Column(nullable = false)
    private String step = "";

    @Column(name = "done_at", nullable = false)
    private LocalDateTime doneAt = LocalDateTime.now(ZoneOffset.UTC);

    protected JournalEntry() {}

    JournalEntry(String orderNumber, String step) {
        this.orderNumber = orderNumber;
        this.step = step;
    }
}
