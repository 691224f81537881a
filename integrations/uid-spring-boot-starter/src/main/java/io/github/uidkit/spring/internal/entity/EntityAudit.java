package io.github.uidkit.spring.internal.entity;

import io.github.uidkit.hibernate.internal.field.FieldValues;
import io.github.uidkit.hibernate.internal.field.Members;
import io.github.uidkit.hibernate.internal.field.UidProperty;
import io.github.uidkit.spring.Uid;
import io.github.uidkit.spring.internal.shared.AnnotatedClasses;
import io.github.uidkit.unstable.FilledField;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.util.ClassUtils;

/** Finds the application's {@code @Uid} fields at start, and refuses one that nothing will fill. */
public final class EntityAudit implements BeanFactoryPostProcessor {

    private static final String MONGO_DOCUMENT = "org.springframework.data.mongodb.core.mapping.Document";
    private static final String GENERATORS = "org.hibernate.generator.BeforeExecutionGenerator";
    /** Hibernate is not among them, since it says by itself which classes it saves. */
    private static final List<String> SAVERS = List.of(
            "org.apache.ibatis.session.SqlSessionFactory",
            "org.springframework.data.relational.core.mapping.RelationalMappingContext",
            "org.springframework.data.mongodb.core.mapping.MongoMappingContext");

    private final List<Class<?>> fillable = new ArrayList<>();

    EntityAudit() {}

    /** Refuses a field that does not suit its generator, and returns those which one of the context's beans may save. */
    public List<FilledField> describe(FieldValues values, ConfigurableListableBeanFactory beans) {
        List<FilledField> fields = new ArrayList<>();
        for (Class<?> type : fillable) {
            UidProperty.of(type)
                    .forEach(property -> values.describe(type, property, null).ifPresent(fields::add));
            if (Members.has(type, MONGO_DOCUMENT)) {
                values.requireNoGapFree(type);
            }
        }
        boolean saved = SAVERS.stream()
                .filter(name -> ClassUtils.isPresent(name, beans.getBeanClassLoader()))
                .map(name -> ClassUtils.resolveClassName(name, beans.getBeanClassLoader()))
                .anyMatch(saver -> beans.getBeanNamesForType(saver, true, false).length > 0);
        return saved ? fields : List.of();
    }

    /** The classes in the application's packages that use the annotation. */
    public static List<Class<?>> classes(ConfigurableListableBeanFactory beans) {
        return AnnotatedClasses.find(beans, List.of(Uid.class));
    }

    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
        Predicate<String> present = name -> ClassUtils.isPresent(name, beans.getBeanClassLoader());
        for (Class<?> type : classes(beans)) {
            for (UidProperty property : UidProperty.of(type)) {
                property.requireTarget();
                obstacle(type, property, present).ifPresent(why -> {
                    throw property.refuse("is never filled: " + why);
                });
            }
            fillable.add(type);
        }
    }

    private static Optional<String> obstacle(Class<?> type, UidProperty property, Predicate<String> present) {
        MergedAnnotations marks = MergedAnnotations.from(type);
        boolean jpa = Stream.of("jakarta", "javax")
                .flatMap(root -> Stream.of("Entity", "MappedSuperclass").map(name -> root + ".persistence." + name))
                .anyMatch(marks::isPresent);
        if (jpa && present.test("org.hibernate.Session") && !present.test(GENERATORS)) {
            throw property.refuse(
                    "needs Hibernate 6.2 or later, which Spring Boot has from 3.1. On this line, set the field from a generator bean and mark it @UidString.");
        }
        if (jpa && !present.test(GENERATORS)) {
            return Optional.of("the JPA provider is not Hibernate. Set the field from a generator bean.");
        }
        if (!jpa
                && marks.isPresent("org.springframework.data.annotation.Persistent")
                && !marks.isPresent(MONGO_DOCUMENT)
                && !marks.isPresent("org.springframework.data.relational.core.mapping.Table")) {
            return Optional.of(
                    "of Spring Data's modules only JDBC, R2DBC and MongoDB are supported. Set the field from a generator bean.");
        }
        return jpa
                        || marks.isPresent("jakarta.persistence.Embeddable")
                        || Stream.of(
                                        "org.apache.ibatis.session.SqlSessionFactory",
                                        EntityConfiguration.RELATIONAL,
                                        EntityConfiguration.MONGO)
                                .anyMatch(present)
                ? Optional.empty()
                : Optional.of(
                        "its class is no JPA entity, and neither MyBatis nor Spring Data JDBC, R2DBC or MongoDB is present. For JSON alone, use @UidString.");
    }
}
