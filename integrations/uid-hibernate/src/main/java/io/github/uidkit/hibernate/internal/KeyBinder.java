package io.github.uidkit.hibernate.internal;

import io.github.uidkit.hibernate.internal.field.Members;
import java.lang.annotation.Annotation;
import org.hibernate.binder.AttributeBinder;
import org.hibernate.boot.spi.MetadataBuildingContext;
import org.hibernate.mapping.PersistentClass;
import org.hibernate.mapping.Property;
import org.hibernate.mapping.SimpleValue;

/**
 * Has Hibernate 6 use the annotation's generator for a typed ID, and Hibernate 6.2 for a part of a composite key. They look for a
 * generator there only if the value has a strategy other than "assigned". A value that is no key is never asked for either.
 */
public abstract class KeyBinder<A extends Annotation> implements AttributeBinder<A> {
    /** Hibernate 7 has no strategies, and needs no help. */
    private static final boolean HAS_STRATEGIES = Members.method(
                    SimpleValue.class, "setIdentifierGeneratorStrategy", String.class)
            .isPresent();

    @Override
    public void bind(A annotation, MetadataBuildingContext building, PersistentClass entity, Property property) {
        if (HAS_STRATEGIES && property.getValue() instanceof SimpleValue value) {
            Hibernate6.generate(value, property);
        }
    }

    /** A class of its own, since it names types that Hibernate 7 lacks. */
    private static final class Hibernate6 {
        static void generate(SimpleValue value, Property property) {
            value.setIdentifierGeneratorStrategy(HibernateFiller.class.getName());
            value.setCustomIdGeneratorCreator(
                    context -> property.getValueGeneratorCreator().createGenerator(context));
        }
    }
}
