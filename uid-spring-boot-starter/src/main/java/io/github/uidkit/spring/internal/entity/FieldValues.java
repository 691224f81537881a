package io.github.uidkit.spring.internal.entity;

import io.github.uidkit.Uids;
import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.spring.Uid;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Makes the values of {@code @Uid} fields. It asks for the generators late, since they start after the database. */
final class FieldValues implements DisposableBean {
    private static final String DEFAULT = "default";

    private final ObjectProvider<Uids> uids;
    private final ObjectProvider<UidGenerator> generator;
    private final Map<Field, Supplier<Object>> sources = new ConcurrentHashMap<>();

    private final Uids plainUuids =
            Uids.builder().type(GeneratorType.UUID).startOnFirstUse().build();

    FieldValues(ObjectProvider<Uids> uids, ObjectProvider<UidGenerator> generator) {
        this.uids = uids;
        this.generator = generator;
    }

    static boolean isEmpty(Field field, @Nullable Object value) {
        return value == null || value.equals("") || (field.getType() == long.class && value.equals(0L));
    }

    static List<Field> annotated(Class<?> type) {
        List<Field> found = new ArrayList<>();
        ReflectionUtils.doWithFields(type, found::add, field -> field.isAnnotationPresent(Uid.class));
        found.forEach(ReflectionUtils::makeAccessible);
        return found;
    }

    /** Refuses a class with a field that cannot be filled. */
    void check(Class<?> type) {
        annotated(type).forEach(this::source);
    }

    Object next(Field field) {
        return source(field).get();
    }

    private Supplier<Object> source(Field field) {
        // Finding one can start a generator or create a bean, which is not done under the map's lock.
        Supplier<Object> source = sources.get(field);
        if (source == null) {
            source = find(field);
            sources.put(field, source);
        }
        return source;
    }

    private Supplier<Object> find(Field field) {
        String name = field.getAnnotation(Uid.class).value();
        Uids all = uids.getObject();
        GeneratorType type;
        try {
            type = all.type(name);
        } catch (UidSettingsException unknown) {
            throw refuse(field, "cannot be filled. " + unknown.getMessage());
        }
        if (field.getType() == UUID.class && name.equals(DEFAULT) && type != GeneratorType.UUID) {
            return plainUuids.uuids(DEFAULT)::next;
        }
        Class<?> made =
                type == GeneratorType.UUID ? UUID.class : type == GeneratorType.SERIAL ? String.class : Long.class;
        if (field.getType() != String.class && ClassUtils.resolvePrimitiveIfNecessary(field.getType()) != made) {
            throw refuse(
                    field,
                    "is of type " + field.getType().getSimpleName() + ", but generator \"" + name + "\" makes a "
                            + made.getSimpleName() + ". Change the field's type, or name another generator.");
        }
        Supplier<Object> source = switch (type) {
            case CACHED, SNOWFLAKE ->
                (name.equals(DEFAULT) ? generator.getIfUnique(all::generator) : all.generator(name))::getUID;
            case SEGMENT, COUNTER -> all.counter(name)::getUID;
            case SERIAL -> all.serial(name)::next;
            case UUID -> all.uuids(name)::next;
        };
        return field.getType() == String.class ? () -> source.get().toString() : source;
    }

    static UidSettingsException refuse(Field field, String why) {
        return new UidSettingsException(
                "The @Uid field " + field.getDeclaringClass().getName() + "." + field.getName() + " " + why);
    }

    @Override
    public void destroy() {
        plainUuids.close();
    }
}
