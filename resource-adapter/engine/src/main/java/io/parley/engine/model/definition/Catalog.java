package io.parley.engine.model.definition;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.pcollections.ConsPStack;
import org.pcollections.HashTreePMap;
import org.pcollections.HashTreePSet;
import org.pcollections.PMap;
import org.pcollections.PSet;
import org.pcollections.PStack;

/**
 * All definitions of a broker at one moment. Immutable; a changed copy shares most of the original, so a script of n
 * statements costs n log n. It enforces no rule.
 *
 * <p>Each object has a number that stays while the object does, and is never used again.
 */
public final class Catalog {
    /** A definition with its number. */
    public record Entry(int id, Definition definition) {}

    /** What happened to one object. Dropping and creating it again is two changes. */
    public record Change(
            int id, @Nullable Definition before, @Nullable Definition after) {}

    private record Content(
            PMap<ObjectKind, PMap<String, Entry>> byName,
            PMap<Integer, Definition> byId,
            int nextId,
            PSet<Integer> leasedQueues) {}

    private final long version;
    private final BrokerIdentity broker;
    private final Content content;
    private final PStack<Integer> touched;

    private Catalog(long version, BrokerIdentity broker, Content content, PStack<Integer> touched) {
        this.version = version;
        this.broker = broker;
        this.content = content;
        this.touched = touched;
    }

    /** A catalog with nothing in it, not even the {@link BuiltIns}. */
    public static Catalog empty(BrokerIdentity broker) {
        return new Catalog(
                0,
                broker,
                new Content(HashTreePMap.empty(), HashTreePMap.empty(), 1, HashTreePSet.empty()),
                ConsPStack.empty());
    }

    /** The catalog that the database holds. */
    public static Catalog stored(
            long version,
            BrokerIdentity broker,
            int nextId,
            Collection<Entry> entries,
            Collection<Integer> leasedQueues) {
        Catalog catalog = empty(broker);
        for (Entry entry : entries) {
            catalog = catalog.with(entry);
        }
        var content =
                new Content(catalog.content.byName, catalog.content.byId, nextId, HashTreePSet.from(leasedQueues));
        return new Catalog(version, broker, content, ConsPStack.empty());
    }

    /** Tells one stored state of the definitions from every other. It has no order. */
    public long version() {
        return version;
    }

    public BrokerIdentity broker() {
        return broker;
    }

    /** The number that the next new object gets. */
    public int nextId() {
        return content.nextId;
    }

    public Optional<Definition> find(ObjectKey key) {
        return Optional.ofNullable(ofKind(key.kind()).get(key.folded())).map(Entry::definition);
    }

    public <T extends Definition> Optional<T> find(ObjectKey key, Class<T> type) {
        return find(key).map(type::cast);
    }

    public <T extends Definition> Optional<T> find(int id, Class<T> type) {
        return Optional.ofNullable(content.byId.get(id))
                .filter(type::isInstance)
                .map(type::cast);
    }

    /** The object's number, or 0 if there is no such object. */
    public int id(ObjectKey key) {
        Entry entry = ofKind(key.kind()).get(key.folded());
        return entry == null ? 0 : entry.id;
    }

    /** The objects of one kind, oldest first. */
    public <T extends Definition> List<T> all(ObjectKind kind, Class<T> type) {
        return ofKind(kind).values().stream()
                .sorted(Comparator.comparingInt(Entry::id))
                .map(entry -> type.cast(entry.definition))
                .toList();
    }

    public Optional<MessageType> messageType(String name) {
        return find(ObjectKind.MESSAGE_TYPE.key(name), MessageType.class);
    }

    public Optional<Contract> contract(String name) {
        return find(ObjectKind.CONTRACT.key(name), Contract.class);
    }

    public Optional<Service> service(String name) {
        return find(ObjectKind.SERVICE.key(name), Service.class);
    }

    public Optional<Queue> queue(QueueName name) {
        return find(name.key(), Queue.class);
    }

    /** The queue that a program means by this text: one of exactly that name, or else a qualified one. */
    public Optional<Queue> queue(String text) {
        return queue(QueueName.of(text)).or(() -> queue(QueueName.parse(text)));
    }

    /** Creates the object, or replaces the one of the same key, which keeps its number. */
    public Catalog with(Definition definition) {
        int id = id(definition.key());
        return with(new Entry(id == 0 ? content.nextId : id, definition));
    }

    private Catalog with(Entry entry) {
        ObjectKey key = entry.definition.key();
        var changed = new Content(
                content.byName.plus(key.kind(), ofKind(key.kind()).plus(key.folded(), entry)),
                content.byId.plus(entry.id, entry.definition),
                Math.max(content.nextId, entry.id + 1),
                content.leasedQueues);
        return new Catalog(version, broker, changed, touched.plus(entry.id));
    }

    public Catalog without(ObjectKey key) {
        int id = id(key);
        var changed = new Content(
                content.byName.plus(key.kind(), ofKind(key.kind()).minus(key.folded())),
                content.byId.minus(id),
                content.nextId,
                content.leasedQueues.minus(id));
        return new Catalog(version, broker, changed, touched.plus(id));
    }

    /** This catalog, with no new object numbered below this. */
    Catalog numberingFrom(int first) {
        return new Catalog(
                version,
                broker,
                new Content(content.byName, content.byId, Math.max(content.nextId, first), content.leasedQueues),
                touched);
    }

    /** The numbers of the queues on which a server may have leases. No script says so, or changes that. */
    public Set<Integer> leasedQueues() {
        return content.leasedQueues;
    }

    public boolean hasLeases(int queueId) {
        return content.leasedQueues.contains(queueId);
    }

    public Catalog withLeases(int queueId, boolean leases) {
        PSet<Integer> queues = leases ? content.leasedQueues.plus(queueId) : content.leasedQueues.minus(queueId);
        return new Catalog(version, broker, new Content(content.byName, content.byId, content.nextId, queues), touched);
    }

    public Catalog withBroker(BrokerIdentity changed) {
        return new Catalog(version, changed, content, touched);
    }

    /** This catalog as it is once stored under a new version. */
    public Catalog storedAs(long newVersion) {
        return new Catalog(newVersion, broker, content, ConsPStack.empty());
    }

    /** What differs from the stored catalog that this one was derived from, by rising number. */
    public List<Change> changesSince(Catalog stored) {
        return new TreeSet<>(touched)
                .stream()
                        .map(id -> new Change(id, stored.content.byId.get(id), content.byId.get(id)))
                        .filter(change -> !Objects.equals(change.before, change.after))
                        .toList();
    }

    private PMap<String, Entry> ofKind(ObjectKind kind) {
        return content.byName.getOrDefault(kind, HashTreePMap.empty());
    }

    /** The queue's name, in brackets if {@link #queue(String)} would take it for another's, as with a.b beside [a.b]. */
    public String nameOf(Queue queue) {
        boolean taken = queue(queue.name())
                .filter(found -> !found.key().equals(queue.key()))
                .isPresent();
        return taken ? queue.queueName().bracketed() : queue.name();
    }
}
