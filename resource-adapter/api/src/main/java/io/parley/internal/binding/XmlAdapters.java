package io.parley.internal.binding;

import jakarta.xml.bind.annotation.adapters.XmlAdapter;
import org.jspecify.annotations.Nullable;

/** Calls the adapters of the values that XML Binding does not handle itself. */
final class XmlAdapters {
    private XmlAdapters() {}

    /** The type that stands in the XML. */
    static JavaType valueType(JavaType adapter) {
        return adapter.argument(XmlAdapter.class, 0);
    }

    static @Nullable Object marshal(String field, JavaType adapter, Object value) {
        try {
            return create(adapter).marshal(value);
        } catch (Exception e) {
            throw new MisfitException(field, "was refused by its adapter: " + e, e);
        }
    }

    static @Nullable Object unmarshal(String field, JavaType adapter, Object value) {
        try {
            return create(adapter).unmarshal(value);
        } catch (Exception e) {
            throw new MisfitException(field, "was refused by its adapter: " + e, e);
        }
    }

    @SuppressWarnings("unchecked")
    private static XmlAdapter<Object, Object> create(JavaType adapter) {
        return (XmlAdapter<Object, Object>) Reflection.create(adapter.raw());
    }
}
