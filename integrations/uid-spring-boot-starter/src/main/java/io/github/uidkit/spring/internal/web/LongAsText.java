package io.github.uidkit.spring.internal.web;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names the writers of both Jackson lines for another annotation. They stand one step away from the annotation that users write, since
 * javac reads that one's own annotations, and warns of the Jackson line that an application does not have.
 */
@Target(ElementType.ANNOTATION_TYPE)
@Retention(RetentionPolicy.RUNTIME)
@JacksonAnnotationsInside
@com.fasterxml.jackson.databind.annotation.JsonSerialize(using = Jackson2.Writer.class)
@tools.jackson.databind.annotation.JsonSerialize(using = Jackson3.Writer.class)
public @interface LongAsText {}
