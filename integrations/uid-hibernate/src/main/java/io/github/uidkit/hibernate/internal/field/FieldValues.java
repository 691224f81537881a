package io.github.uidkit.hibernate.internal.field;

import io.github.uidkit.Uids;
import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.counter.SerialGenerator;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.unstable.FilledField;
import io.github.uidkit.unstable.GeneratorInfo;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the values of annotated fields. It asks for the generators late, since they start after the database. */
public final class FieldValues {
    private static final String DEFAULT = "default";

    private final Supplier<Uids> uids;
    private final Supplier<Optional<UidGenerator>> ownDefault;
    private final Map<UidProperty, Source> sources = new ConcurrentHashMap<>();
    private final Map<String, Boolean> gapFree = new ConcurrentHashMap<>();

    /** Made when a field first needs it, since building one costs every start some time and a thread. */
    private @Nullable Uids plainUuids;

    private interface Taker {
        List<?> take(String key, int count, SavingTransaction transaction);
    }

    /**
     * Each function is given the key.
     *
     * @param stocked the generator, if it is a serial of which a transaction may take ahead
     */
    private record Source(
            Taker now,
            Function<String, CompletableFuture<?>> later,
            @Nullable SerialGenerator stocked) {
        Source(Taker now, Function<String, CompletableFuture<?>> later) {
            this(now, later, null);
        }

        static Source keyless(Supplier<Object> one, Supplier<CompletableFuture<?>> later) {
            return new Source(
                    (key, count, transaction) -> count == 1
                            ? List.of(one.get())
                            : Stream.generate(one).limit(count).toList(),
                    key -> later.get());
        }
    }

    /**
     * Neither supplier is called here.
     *
     * @param ownDefault a generator that the application has put in the place of {@code default}
     */
    public FieldValues(Supplier<Uids> uids, Supplier<Optional<UidGenerator>> ownDefault) {
        this.uids = uids;
        this.ownDefault = ownDefault;
    }

    /**
     * What the generators must know of a property; empty if it takes plain UUIDs, which need none of them. This refuses a
     * property that can never be filled, and starts no generator.
     */
    public Optional<FilledField> describe(Class<?> owner, UidProperty property, FilledField.@Nullable Column column) {
        validate(owner, property);
        return isPlainUuid(property)
                ? Optional.empty()
                : Optional.of(new FilledField(
                        property.toString(), property.generator(), property.idType() == Integer.class, column));
    }

    /** Starts the generators of a class's properties. */
    public void start(Class<?> type) {
        UidProperty.of(type).forEach(property -> source(property, type));
    }

    /** Refuses a field of 32 bits, named by a label, unless its generator counts. */
    public static void requireCounted(String label, String name, GeneratorInfo info) {
        if (info.isTimed()) {
            throw new UidSettingsException(label + " has 32 bits, but generator \"" + name
                    + "\" makes IDs of 64. Set " + (name.equals(DEFAULT) ? "uid" : "uid.generators." + name)
                    + ".type=segment, name a segment or a counter, or make the field a Long.");
        }
    }

    private GeneratorInfo validate(Class<?> owner, UidProperty property) {
        property.requireTarget();
        String name = property.generator();
        GeneratorInfo info;
        try {
            info = (isPlainUuid(property) ? plainUuids() : uids.get())
                    .unstable()
                    .describe(name);
        } catch (UidSettingsException unknown) {
            throw property.refuse("cannot be filled. " + unknown.getMessage());
        }
        Class<?> made = info.isNumeric() ? Long.class : info.type() == GeneratorType.UUID ? UUID.class : String.class;
        if (property.idType() == Integer.class && info.isNumeric()) {
            requireCounted(property.toString(), name, info);
        } else if (property.idType() != String.class && property.idType() != made) {
            throw property.refuse("is of type " + property.type().getSimpleName() + ", but generator \"" + name
                    + "\" makes a " + made.getSimpleName() + ". Change the field's type, or name another generator.");
        }
        String key = property.keyPath();
        if (info.takesKey() == key.isEmpty()) {
            throw property.refuse(
                    key.isEmpty()
                            ? "has no key, which generator \"" + name
                                    + "\" needs. Name the field that holds it, as in key = \"userId\"."
                            : "has a key, but generator \"" + name + "\" takes none. Remove it.");
        }
        // A superclass may leave the key to its subclasses.
        if (!key.isEmpty()
                && !Modifier.isAbstract(owner.getModifiers())
                && Members.field(owner, key.split("\\.", 2)[0]).isEmpty()) {
            throw property.refuse("takes its key from " + key + ", but " + owner.getSimpleName()
                    + " has no such field. Correct the name.");
        }
        return info;
    }

    private boolean isPlainUuid(UidProperty property) {
        return property.idType() == UUID.class
                && property.generator().equals(DEFAULT)
                && uids.get().unstable().type(DEFAULT) != GeneratorType.UUID;
    }

    /**
     * The next value for a property, which the caller sets. In an entity that has a gap-free number, a rollback empties
     * every field that was filled, the key too. The entity is then new again, and a retry inserts it.
     *
     * @param owner the object that has the property; null if there is none yet
     */
    public Object next(UidProperty property, @Nullable Object owner, SavingTransaction transaction) {
        Source source = source(property, owner == null ? property.annotated().getDeclaringClass() : owner.getClass());
        String key = property.key(owner, transaction);
        return adopt(source.now.take(key, 1, transaction).get(0), property, owner, transaction);
    }

    /**
     * Fills the empty slots of several entities, with one call for each key of a serial. It fills every entity's first slot,
     * then every entity's second, and so on, since a slot may take its key from an earlier one.
     */
    public void fill(List<List<Slot>> entities, SavingTransaction transaction) {
        record Series(Source source, String key) {}
        int most = entities.stream().mapToInt(List::size).max().orElse(0);
        for (int place = 0; place < most; place++) {
            Map<Series, List<Slot>> bySeries = new LinkedHashMap<>();
            // Several entities may share one embeddable.
            Set<Object> owners = Collections.newSetFromMap(new IdentityHashMap<>(entities.size()));
            for (List<Slot> slots : entities) {
                Slot slot = place < slots.size() ? slots.get(place) : null;
                if (slot != null && slot.isEmpty() && owners.add(slot.owner())) {
                    Series series = new Series(
                            source(slot.property(), slot.owner().getClass()),
                            slot.property().key(slot.owner(), transaction));
                    bySeries.computeIfAbsent(series, unused -> new ArrayList<>())
                            .add(slot);
                }
            }
            bySeries.forEach((series, slots) -> {
                Iterator<?> ids = series.source
                        .now
                        .take(series.key, slots.size(), transaction)
                        .iterator();
                slots.forEach(slot -> slot.write(adopt(ids.next(), slot.property(), slot.owner(), transaction)));
            });
        }
    }

    /** Says that new entities are about to be saved in this thread's transaction. Close the result once they have been. */
    public Expected expect(Collection<?> entities) {
        Expected expected = new Expected();
        for (Object entity : entities) {
            for (Slot slot : Slot.in(entity)) {
                SerialGenerator serial =
                        slot.isEmpty() ? source(slot.property(), slot.owner().getClass()).stocked : null;
                if (serial != null) {
                    slot.property()
                            .findKey(slot.owner(), SavingTransaction.NONE)
                            .ifPresent(key -> expected.add(serial, key));
                }
            }
        }
        return expected.begin();
    }

    /** Turns what a generator gave into a property's value, and tells the transaction what a rollback must undo. */
    private Object adopt(Object id, UidProperty property, @Nullable Object owner, SavingTransaction transaction) {
        if (isGapFree(property)) {
            transaction.onRollback(() -> ReturnedNumbers.add((String) id));
        }
        Object value = property.valueOf(id);
        if (owner != null && UidProperty.of(owner.getClass()).stream().anyMatch(this::isGapFree)) {
            transaction.onRollback(new Slot(owner, property).restorer(value));
        }
        return value;
    }

    public boolean isGapFree(UidProperty property) {
        return gapFree.computeIfAbsent(
                property.generator(),
                name -> uids.get().unstable().describe(name).gapFree());
    }

    /** Refuses a gap-free number in a class that MongoDB or R2DBC saves. */
    public void requireNoGapFree(Class<?> type) {
        for (UidProperty property : UidProperty.of(type)) {
            if (isGapFree(property)) {
                throw property.refuse(SavingTransaction.NOT_JDBC);
            }
        }
    }

    public CompletableFuture<Object> nextAsync(UidProperty property, Object entity) {
        requireNoGapFree(entity.getClass());
        return source(property, entity.getClass())
                .later
                .apply(property.key(entity, SavingTransaction.NONE))
                .thenApply(property::valueOf);
    }

    private Source source(UidProperty property, Class<?> owner) {
        // Finding one can start a generator or create a bean, which is not done under the map's lock.
        Source source = sources.get(property);
        if (source == null) {
            source = find(property, validate(owner, property));
            sources.put(property, source);
        }
        return source;
    }

    private Source find(UidProperty property, GeneratorInfo info) {
        String name = property.generator();
        Uids all = isPlainUuid(property) ? plainUuids() : uids.get();
        return switch (info.type()) {
            case CACHED, SNOWFLAKE -> {
                UidGenerator timed = timed(name);
                yield info.takesKey()
                        ? new Source(
                                (key, count, transaction) -> all.next(name, count, key).stream()
                                        .map(Long::valueOf)
                                        .toList(),
                                key -> all.nextAsync(name, 1, key).thenApply(ids -> Long.valueOf(ids.get(0))))
                        : Source.keyless(timed::getUID, timed::getUIDAsync);
            }
            case SEGMENT, COUNTER -> Source.keyless(all.counter(name)::getUID, all.counter(name)::getUIDAsync);
            case SERIAL -> {
                SerialGenerator serial = all.serial(name);
                yield new Source(
                        info.gapFree()
                                ? (key, count, transaction) -> transaction.take(serial, key, count, property)
                                : (key, count, transaction) ->
                                        transaction.stock().take(serial, key, count, Expected.claim(serial, key)),
                        serial::nextAsync,
                        info.gapFree() ? null : serial);
            }
            case UUID -> Source.keyless(all.uuids(name)::next, all.uuids(name)::nextAsync);
        };
    }

    private UidGenerator timed(String name) {
        Optional<UidGenerator> own = name.equals(DEFAULT) ? ownDefault.get() : Optional.empty();
        return own.orElseGet(() -> uids.get().generator(name));
    }

    private synchronized Uids plainUuids() {
        if (plainUuids == null) {
            plainUuids =
                    Uids.builder().type(GeneratorType.UUID).startOnFirstUse().build();
        }
        return plainUuids;
    }

    public synchronized void close() {
        if (plainUuids != null) {
            plainUuids.close();
        }
    }
}
