package io.github.uidkit.hibernate.internal.field;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One filled property of one object, which is an entity or is embedded in one. */
public record Slot(Object owner, UidProperty property) {
    /** An embeddable may refer back to the embeddable that holds it, with Hibernate's {@code @Parent}, which is not followed. */
    private static final ClassValue<List<Field>> EMBEDDED = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            return Members.fields(type)
                    .filter(field -> !Modifier.isStatic(field.getModifiers())
                            && !Modifier.isTransient(field.getModifiers())
                            && !Members.has(field, "jakarta.persistence.Transient")
                            && !Members.has(field, "org.hibernate.annotations.Parent")
                            && (Members.has(field.getType(), "jakarta.persistence.Embeddable")
                                    || Members.has(field, "jakarta.persistence.Embedded")
                                    || Members.has(field, "jakarta.persistence.EmbeddedId")))
                    .toList();
        }
    };

    /** The slots of an entity, and of its JPA embeddables. */
    public static List<Slot> in(Object entity) {
        List<Slot> slots = new ArrayList<>();
        UidProperty.of(entity.getClass()).forEach(property -> slots.add(new Slot(entity, property)));
        for (Field field : EMBEDDED.get(entity.getClass())) {
            Object part = Members.get(field, entity);
            if (part != null) {
                slots.addAll(in(part));
            }
        }
        return slots;
    }

    public @Nullable Object read() {
        return property.read(owner);
    }

    public boolean isEmpty() {
        return property.isEmpty(read());
    }

    public void write(@Nullable Object value) {
        property.write(owner, value);
    }

    public void fill(FieldValues values, SavingTransaction transaction) {
        write(values.next(property, owner, transaction));
    }

    /** An action that puts back the value which the slot has now, if by then it holds the one given. */
    Runnable restorer(Object filled) {
        Object before = read();
        return () -> {
            if (filled.equals(read())) {
                write(ReturnedNumbers.contains(property.idIn(before)) ? null : before);
            }
        };
    }
}
