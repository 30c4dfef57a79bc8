package io.parley.engine.runner.query;

import io.parley.engine.catalog.DraftCatalog;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Certificate;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.QueueName;
import io.parley.engine.model.definition.User;
import io.parley.engine.model.view.CatalogViews;
import io.parley.engine.model.view.ObjectNumbers;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The functions that turn names into numbers and back. Every database and every schema exists, since none needs creating. */
final class MetadataFunctions {
    private static final Pattern NAME_PART = Pattern.compile("\\G(?:\\[((?:[^]]|]]){0,256}+)]|([^.\\[]*+))(?:\\.|$)");

    private MetadataFunctions() {}

    static Value function(Functions call, DraftCatalog definitions) {
        Catalog catalog = definitions.catalog();
        boolean bare = call.arguments().isEmpty();
        return switch (call.name()) {
            case "DB_ID" -> Value.of(ObjectNumbers.DATABASE);
            case "DB_NAME" -> Value.of(CatalogViews.DATABASE_NAME);
            case "OBJECT_ID" ->
                call.unlessNull(() ->
                        call.arguments().size() > 1 && !call.text(1).strip().equalsIgnoreCase("SQ")
                                ? null
                                : ObjectNumbers.ofObject(
                                        catalog, queueName(call.text(0)).key()));
            case "OBJECT_NAME" ->
                call.unlessNull(() -> queue(call, catalog).map(QueueName::name).orElse(null));
            case "OBJECT_SCHEMA_NAME" ->
                call.unlessNull(
                        () -> queue(call, catalog).map(QueueName::schema).orElse(null));
            case "SCHEMA_ID" -> call.unlessNull(() -> bare ? ObjectNumbers.DBO : ObjectNumbers.ofSchema(call.text(0)));
            case "SCHEMA_NAME" ->
                call.unlessNull(() -> bare || call.argument(0).number() == ObjectNumbers.DBO
                        ? QueueName.DEFAULT_SCHEMA
                        : schemas(catalog).stream()
                                .filter(schema -> ObjectNumbers.ofSchema(schema)
                                        == call.argument(0).number())
                                .findFirst()
                                .orElse(null));
            case "USER_ID", "DATABASE_PRINCIPAL_ID" ->
                call.unlessNull(() -> ObjectNumbers.ofUser(catalog, bare ? null : call.text(0)));
            case "USER_NAME" ->
                call.unlessNull(() -> bare || call.argument(0).number() == ObjectNumbers.DBO
                        ? "dbo"
                        : catalog.find((int) call.argument(0).number(), User.class)
                                .map(User::name)
                                .orElse(null));
            case "SUSER_ID" ->
                call.unlessNull(() -> ObjectNumbers.ofObject(catalog, ObjectKind.LOGIN.key(call.text(0))));
            case "CERT_ID" ->
                call.unlessNull(() -> ObjectNumbers.ofObject(catalog, ObjectKind.CERTIFICATE.key(call.text(0))));
            case "CERTENCODED" ->
                call.unlessNull(() -> catalog.find((int) call.argument(0).number(), Certificate.class)
                        .map(Certificate::encoded)
                        .map(Base64.getDecoder()::decode)
                        .orElse(null));
            case "TYPE_ID", "OBJECTPROPERTY", "COL_LENGTH" -> Value.NULL;
            default ->
                throw new UncatchableException(
                        195, "Parley does not have the function " + call.name() + "; it is no general SQL engine.");
        };
    }

    static List<String> schemas(Catalog catalog) {
        Set<String> schemas = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        catalog.all(ObjectKind.QUEUE, Queue.class)
                .forEach(queue -> schemas.add(queue.queueName().schema()));
        return List.copyOf(schemas);
    }

    private static Optional<QueueName> queue(Functions call, Catalog catalog) {
        return catalog.find((int) call.argument(0).number(), Queue.class).map(Queue::queueName);
    }

    /** The last two of up to four parts. */
    private static QueueName queueName(String text) {
        List<String> parts = NAME_PART
                .matcher(text.strip())
                .results()
                .filter(part -> !part.group().isEmpty())
                .map(part -> part.group(1) != null ? part.group(1).replace("]]", "]") : part.group(2))
                .toList();
        int last = parts.size() - 1;
        return last < 1 || parts.get(last - 1).isEmpty()
                ? QueueName.of(last < 0 ? text : parts.get(last))
                : new QueueName(parts.get(last - 1), parts.get(last));
    }
}
