package io.github.uidkit.spring.internal.columns;

import io.github.uidkit.hibernate.internal.MappedUnit;
import io.github.uidkit.hibernate.internal.field.FieldValues;
import io.github.uidkit.unstable.FilledField;
import jakarta.persistence.EntityManagerFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.springframework.beans.factory.BeanCurrentlyInCreationException;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.orm.jpa.AbstractEntityManagerFactoryBean;
import org.springframework.orm.jpa.EntityManagerFactoryInfo;

/** Asks Hibernate for the fields of each persistence unit. */
record JpaKeys(ConfigurableListableBeanFactory beans) implements Mapping {

    private String[] units() {
        return beans.getBeanNamesForType(EntityManagerFactory.class, true, false);
    }

    @Override
    public boolean isFinished() {
        return Stream.of(units()).allMatch(name -> ApplicationFields.isCreated(beans, name) && !isInBackground(name));
    }

    private boolean isInBackground(String name) {
        return beans.getSingleton(name) instanceof AbstractEntityManagerFactoryBean unit
                && unit.getBootstrapExecutor() != null;
    }

    @Override
    public List<FilledField> fields(FieldValues values) {
        List<FilledField> found = new ArrayList<>();
        for (String name : units()) {
            if (PersistenceUnits.isBuilding()) {
                throw new BeanCurrentlyInCreationException(name);
            }
            Object factory = beans.getBean(name);
            if ((factory instanceof EntityManagerFactoryInfo info ? info.getNativeEntityManagerFactory() : factory)
                    instanceof SessionFactoryImplementor hibernate) {
                MappedUnit.of(hibernate)
                        .ifPresent(unit -> found.addAll(unit.describe(
                                values,
                                unit.pool()
                                        .filter(pool -> !ApplicationFields.isMain(beans, pool))
                                        .orElse(null))));
            }
        }
        return found;
    }
}
