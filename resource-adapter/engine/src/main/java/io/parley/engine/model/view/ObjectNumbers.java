package io.parley.engine.model.view;

import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.ObjectKey;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.QueueName;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The numbers by which views and functions refer to the database, its schemas, its users and its objects. */
public final class ObjectNumbers {
    public static final int DATABASE = 5;

    /** Of the schema dbo, and of the user. */
    public static final int DBO = 1;

    private ObjectNumbers() {}

    public static @Nullable Integer ofObject(Catalog catalog, ObjectKey key) {
        return catalog.id(key) == 0 ? null : catalog.id(key);
    }

    /** What has no owner is dbo's. */
    public static @Nullable Integer ofUser(Catalog catalog, @Nullable String user) {
        return user == null || user.equalsIgnoreCase("dbo")
                ? Integer.valueOf(DBO)
                : ofObject(catalog, ObjectKind.USER.key(user));
    }

    public static int ofSchema(String schema) {
        return schema.equalsIgnoreCase(QueueName.DEFAULT_SCHEMA)
                ? DBO
                : 5 + (schema.toLowerCase(Locale.ROOT).hashCode() >>> 2);
    }
}
