package io.github.uidkit.spring;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import io.github.uidkit.hibernate.internal.HibernateFiller;
import io.github.uidkit.hibernate.internal.field.Fills;
import io.github.uidkit.spring.internal.entity.SpringHost;
import io.github.uidkit.spring.internal.entity.UidBinder;
import io.github.uidkit.spring.internal.web.LongAsText;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.hibernate.annotations.AttributeBinderType;
import org.hibernate.annotations.IdGeneratorType;
import org.hibernate.annotations.ValueGenerationType;

/**
 * Fills a field on insert, if it is empty: null, an empty string, or zero. The field may be a {@code long}, an {@code int}, their
 * boxes, a {@code String}, a {@code UUID}, or a record with one such component. The annotation may stand on the field or on its
 * getter. It works with Hibernate, MyBatis, and Spring Data JDBC, R2DBC and MongoDB, and needs none of them.
 *
 * <p>A gap-free number is taken in the transaction that saves the entity. If that rolls back, the entity's filled fields are
 * emptied again, so the same object can be saved once more.
 *
 * <p>Jackson writes a {@code long} as a string, since JavaScript rounds large numbers, and reads it from either form.
 */
@Documented
@Target({ElementType.FIELD, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@Fills(host = SpringHost.class)
@IdGeneratorType(HibernateFiller.class)
@ValueGenerationType(generatedBy = HibernateFiller.class)
@AttributeBinderType(binder = UidBinder.class)
@JacksonAnnotationsInside
@LongAsText
public @interface Uid {

    /** The generator's name. A {@code UUID} field with none gets version 7, unless {@code default} makes UUIDs. */
    String value() default "default";

    /** The entity's property that holds the key, for a generator with {@code shard-bits} or a serial with {@code {key}}. */
    String key() default "";
}
