package io.parley.spring.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.PostPersist;
import jakarta.persistence.Table;

/** A row of the application's own. */
@Entity
@Table(name = "note")
public class ShopNote {
    /** What an entity's listener does when JPA writes the row. */
    public static final ThreadLocal<Runnable> WHEN_WRITTEN = ThreadLocal.withInitial(() -> () -> {});

    @Id
    String words;

    protected ShopNote() {}

    public ShopNote(String words) {
        this.words = words;
    }

    @PostPersist
    void written() {
        WHEN_WRITTEN.get().run();
    }
}
