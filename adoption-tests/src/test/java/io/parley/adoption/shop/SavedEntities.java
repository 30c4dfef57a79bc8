package io.parley.adoption.shop;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.EntityManager;
import java.lang.reflect.Proxy;
import java.util.List;

/** Stands in for a persistence unit. */
final class SavedEntities {
    private SavedEntities() {}

    /** Adds whatever is persisted to the list. */
    static EntityManager into(List<Object> saved) {
        return (EntityManager) Proxy.newProxyInstance(
                SavedEntities.class.getClassLoader(),
                new Class<?>[] {EntityManager.class},
                (proxy, method, arguments) -> {
                    assertThat(method.getName()).isEqualTo("persist");
                    saved.add(arguments[0]);
                    return null;
                });
    }
}
