package io.github.uidkit.hibernate.internal;

import io.github.uidkit.hibernate.internal.field.Members;
import io.github.uidkit.hibernate.internal.field.Slot;
import io.github.uidkit.hibernate.internal.field.UidProperty;
import java.lang.annotation.Annotation;
import java.lang.reflect.Member;
import java.util.EnumSet;
import java.util.Objects;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.generator.AnnotationBasedGenerator;
import org.hibernate.generator.BeforeExecutionGenerator;
import org.hibernate.generator.EventType;
import org.hibernate.generator.GeneratorCreationContext;
import org.jspecify.annotations.Nullable;

/**
 * Fills one field for Hibernate, which creates one of these for each. Hibernate 7.4.1 looks for {@code AnnotationBasedGenerator}
 * only among a class's own interfaces, so this one class serves both annotations and has no subclasses.
 */
@SuppressWarnings("serial") // Hibernate's generators are serializable in name only.
public final class HibernateFiller implements BeforeExecutionGenerator, AnnotationBasedGenerator<Annotation> {
    private @Nullable UidProperty property;

    @Override
    public void initialize(Annotation annotation, Member member, GeneratorCreationContext context) {
        property = UidProperty.at(member);
    }

    /** Hibernate 7.3 and later call this one instead. Its context has no member for an {@code @EmbeddedId}. */
    public void initialize(Annotation annotation, GeneratorCreationContext context) {
        Object details = Members.call(
                Members.method(GeneratorCreationContext.class, "getMemberDetails")
                        .orElseThrow(),
                context);
        property = details == null
                ? UidProperty.named(
                                context.getPersistentClass().getMappedClass(),
                                context.getProperty().getName())
                        .orElseThrow()
                : UidProperty.at((Member) Objects.requireNonNull(Members.call(
                        Members.method(details.getClass(), "toJavaMember").orElseThrow(), details)));
    }

    @Override
    public @Nullable Object generate(
            SharedSessionContractImplementor session,
            @Nullable Object entity,
            @Nullable Object current,
            EventType event) {
        UidProperty filled = Objects.requireNonNull(property);
        if (!filled.isEmpty(current)) {
            return current;
        }
        MappedUnit unit = MappedUnit.of(session.getFactory())
                .orElseThrow(
                        () -> filled.refuse(
                                "cannot be filled: its SessionFactory is closed, or did not find UidKit's integrator. If you merge jars, merge their META-INF/services too."));
        Object owner = entity == null || filled.belongsTo(entity) ? entity : part(unit, session, entity, filled);
        // Before 6.6, Hibernate does not pass a key's present value.
        Object present = owner == null ? null : filled.read(owner);
        if (!filled.isEmpty(present)) {
            return present;
        }
        Object value = unit.values().next(filled, owner, new HibernateTransaction(session));
        if (entity != null && filled.belongsTo(entity)) {
            // A stateless session asks twice for a part of an @IdClass, and sets it only after the insert.
            new Slot(entity, filled).write(value);
        }
        return value;
    }

    /** Hibernate passes the entity even for a property of its composite key or of an embeddable. Null if that part is null. */
    private static @Nullable Object part(
            MappedUnit unit, SharedSessionContractImplementor session, Object entity, UidProperty filled) {
        if (unit.isGeneratedKey(entity, filled)) {
            return session.getEntityPersister(null, entity).getIdentifier(entity, session);
        }
        return Slot.in(entity).stream()
                .filter(slot -> slot.property().name().equals(filled.name())
                        && filled.belongsTo(slot.owner())
                        && slot.isEmpty())
                .map(Slot::owner)
                .findFirst()
                .orElse(null);
    }

    @Override
    public EnumSet<EventType> getEventTypes() {
        return EnumSet.of(EventType.INSERT);
    }

    @Override
    public boolean allowAssignedIdentifiers() {
        return true;
    }

    /** Hibernate 7 asks this; without it, it leaves the column out of updates. */
    public boolean allowMutation() {
        return true;
    }
}
