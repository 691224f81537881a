package io.github.uidkit.spring.internal.columns;

import io.github.uidkit.hibernate.internal.field.FieldValues;
import io.github.uidkit.hibernate.internal.field.Host;
import io.github.uidkit.spring.internal.entity.SpringHost;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.orm.jpa.AbstractEntityManagerFactoryBean;

/** Tells each persistence unit, before it is built, that the generators are the application's. */
public record PersistenceUnits(ObjectProvider<FieldValues> values) implements BeanPostProcessor {
    private static final ThreadLocal<Boolean> BUILDING = new ThreadLocal<>();

    /** Whether this thread is building a unit in the background, and so must not wait for one. */
    static boolean isBuilding() {
        return BUILDING.get() != null;
    }

    @Override
    public Object postProcessBeforeInitialization(Object bean, String name) {
        if (bean instanceof AbstractEntityManagerFactoryBean unit) {
            SpringHost host = new SpringHost();
            host.setProvider(values);
            unit.getJpaPropertyMap().put(Host.PROPERTY, host);
            AsyncTaskExecutor background = unit.getBootstrapExecutor();
            if (background != null) {
                unit.setBootstrapExecutor(task -> background.execute(() -> build(task)));
            }
        }
        return bean;
    }

    private static void build(Runnable task) {
        BUILDING.set(true);
        try {
            task.run();
        } finally {
            BUILDING.remove();
        }
    }
}
