package io.github.uidkit.hibernate;

import io.github.uidkit.hibernate.internal.GeneratedUidBinder;
import io.github.uidkit.hibernate.internal.HibernateFiller;
import io.github.uidkit.hibernate.internal.field.Fills;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.hibernate.annotations.AttributeBinderType;
import org.hibernate.annotations.IdGeneratorType;
import org.hibernate.annotations.ValueGenerationType;

/**
 * Has Hibernate fill a key or another column on insert, if it is empty: null, an empty string, or zero. The field may be a
 * {@code long}, an {@code int}, their boxes, a {@code String}, a {@code UUID}, or a record with one such component.
 *
 * <p>With no setting, the store is the database that Hibernate uses. The generators start and close with the
 * {@code SessionFactory}, and {@code uid.*} among its properties are their settings.
 */
@Documented
@Target({ElementType.FIELD, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@Fills
@IdGeneratorType(HibernateFiller.class)
@ValueGenerationType(generatedBy = HibernateFiller.class)
@AttributeBinderType(binder = GeneratedUidBinder.class)
public @interface GeneratedUid {

    /** The generator's name. A {@code UUID} field with none gets version 7, unless {@code default} makes UUIDs. */
    String value() default "default";

    /** The entity's property that holds the key, for a generator with {@code shard-bits} or a serial with {@code {key}}. */
    String key() default "";
}
