package io.parley.examples.worker;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.UUID;

/** A job that was done. No key forbids a second row for it, so a repeat would show. */
@Entity
@Table(name = "worker_done_job")
public class DoneJob {
    @Id
    @Column(length = 36)
    private String id = UUID.randomUUID().toString();

    @Column(nullable = false)
    private String customer = "";

    @Column(nullable = false)
    private String name = "";

    @Column(name = "done_at", nullable = false)
    private LocalDateTime doneAt = LocalDateTime.now(ZoneOffset.UTC);

    protected DoneJob() {}

    DoneJob(String customer, String name) {
        this.customer = customer;
        this.name = name;
    }
}
