package io.github.uidkit.hibernate.internal.field;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks an annotation that has a field filled. Such an annotation has the texts {@code value} and {@code key}. */
@Target(ElementType.ANNOTATION_TYPE)
@Retention(RetentionPolicy.RUNTIME)
public @interface Fills {
    /**
     * For an annotation whose generators belong to a container, and so are never started by Hibernate: the class of a bean
     * through which Hibernate can reach them.
     */
    Class<? extends Host> host() default Host.class;
}
