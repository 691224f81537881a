package io.github.uidkit.spring.internal.entity;

import io.github.uidkit.Uids;
import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.generator.UuidGenerator;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.util.ClassUtils;

/** Makes the values of {@code @Uid} fields. It asks for the generators late, since they start after the database. */
final class FieldValues implements DisposableBean {
    private static final String DEFAULT = "default";

    private final ObjectProvider<Uids> uids;
    private final ObjectProvider<UidGenerator> generator;
    private final Map<UidProperty, Source> sources = new ConcurrentHashMap<>();
    private final Uids plainUuids =
            Uids.builder().type(GeneratorType.UUID).startOnFirstUse().build();

    private record Source(Supplier<Object> now, Supplier<CompletableFuture<?>> later) {}

    FieldValues(ObjectProvider<Uids> uids, ObjectProvider<UidGenerator> generator) {
        this.uids = uids;
        this.generator = generator;
    }

    /** Refuses a class with a field that cannot be filled. */
    void check(Class<?> type) {
        UidProperty.of(type).forEach(this::source);
    }

    Object next(UidProperty property) {
        return typed(property, source(property).now.get());
    }

    CompletableFuture<Object> nextAsync(UidProperty property) {
        return source(property).later.get().thenApply(value -> typed(property, value));
    }

    private static Object typed(UidProperty property, Object value) {
        return property.type() == String.class ? value.toString() : value;
    }

    private Source source(UidProperty property) {
        // Finding one can start a generator or create a bean, which is not done under the map's lock.
        Source source = sources.get(property);
        if (source == null) {
            source = find(property);
            sources.put(property, source);
        }
        return source;
    }

    private Source find(UidProperty property) {
        String name = property.generator();
        Uids all = uids.getObject();
        GeneratorType type;
        try {
            type = all.type(name);
        } catch (UidSettingsException unknown) {
            throw property.refuse("cannot be filled. " + unknown.getMessage());
        }
        if (property.type() == UUID.class && name.equals(DEFAULT) && type != GeneratorType.UUID) {
            return of(plainUuids.uuids(DEFAULT));
        }
        Class<?> made =
                type == GeneratorType.UUID ? UUID.class : type == GeneratorType.SERIAL ? String.class : Long.class;
        if (property.type() != String.class && ClassUtils.resolvePrimitiveIfNecessary(property.type()) != made) {
            throw property.refuse("is of type " + property.type().getSimpleName() + ", but generator \"" + name
                    + "\" makes a " + made.getSimpleName() + ". Change the field's type, or name another generator.");
        }
        return switch (type) {
            case CACHED, SNOWFLAKE -> {
                UidGenerator timed = name.equals(DEFAULT) ? generator.getIfUnique(all::generator) : all.generator(name);
                yield new Source(timed::getUID, timed::getUIDAsync);
            }
            case SEGMENT, COUNTER -> new Source(all.counter(name)::getUID, all.counter(name)::getUIDAsync);
            case SERIAL -> new Source(all.serial(name)::next, all.serial(name)::nextAsync);
            case UUID -> of(all.uuids(name));
        };
    }

    private static Source of(UuidGenerator uuids) {
        return new Source(uuids::next, uuids::nextAsync);
    }

    @Override
    public void destroy() {
        plainUuids.close();
    }
}
