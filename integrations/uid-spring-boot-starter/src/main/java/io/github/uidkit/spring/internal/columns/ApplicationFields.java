package io.github.uidkit.spring.internal.columns;

import io.github.uidkit.hibernate.internal.field.FieldValues;
import io.github.uidkit.spring.internal.entity.EntityAudit;
import io.github.uidkit.unstable.FilledField;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.BeanCreationException;
import org.springframework.beans.factory.BeanCurrentlyInCreationException;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.util.ClassUtils;

/**
 * The fields that the application's frameworks fill, with their columns. This is asked before any generator starts, so a field that
 * can never be filled is the first fault that the user sees.
 */
public final class ApplicationFields implements Supplier<List<FilledField>> {
    private static final Logger LOG = LoggerFactory.getLogger(ApplicationFields.class);

    private final ConfigurableListableBeanFactory beans;
    private final List<Mapping> mappings = new ArrayList<>();
    private volatile @Nullable List<FilledField> complete;

    /** The assigner is the generator of MyBatis-Plus's {@code ASSIGN_ID}, if one is set. */
    public ApplicationFields(ConfigurableListableBeanFactory beans, @Nullable String assigner) {
        this.beans = beans;
        Predicate<String> present = name -> ClassUtils.isPresent(name, ApplicationFields.class.getClassLoader());
        if (present.test("org.hibernate.generator.BeforeExecutionGenerator")
                && present.test("org.springframework.orm.jpa.EntityManagerFactoryInfo")) {
            mappings.add(new JpaKeys(beans));
        }
        if (present.test("com.baomidou.mybatisplus.core.mapper.BaseMapper")) {
            mappings.add(new MyBatisPlusKeys(beans, assigner));
        }
    }

    /** Whether {@link #get} would create no bean of the application's, and wait for nothing. */
    public boolean areKnown() {
        return complete != null || mappings.stream().allMatch(Mapping::isFinished);
    }

    @Override
    public List<FilledField> get() {
        List<FilledField> known = complete;
        if (known != null) {
            return known;
        }
        FieldValues values = beans.getBean(FieldValues.class);
        List<FilledField> found =
                new ArrayList<>(beans.getBean(EntityAudit.class).describe(values, beans));
        boolean allAnswered = true;
        for (Mapping mapping : mappings) {
            try {
                found.addAll(mapping.fields(values));
            } catch (BeanCreationException e) {
                if (!e.contains(BeanCurrentlyInCreationException.class)) {
                    throw e;
                }
                allAnswered = false;
                LOG.warn(
                        "An ID is taken while the bean {} is being built, so its generator starts with no look at the entities' columns."
                                + " Take the ID later, or name the columns in the generator's column setting.",
                        e.getBeanName());
            }
        }
        List<FilledField> fields = List.copyOf(found);
        if (allAnswered) {
            complete = fields;
        }
        return fields;
    }

    static boolean isCreated(ConfigurableListableBeanFactory beans, String name) {
        return beans.containsSingleton(name) && !beans.isCurrentlyInCreation(name);
    }

    static boolean isMain(ConfigurableListableBeanFactory beans, DataSource source) {
        return source.equals(beans.getBeanProvider(DataSource.class).getIfUnique());
    }
}
