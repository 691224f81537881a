package io.github.uidkit.hibernate.internal;

import io.github.uidkit.assigner.internal.ClientLibrary;
import org.hibernate.boot.Metadata;
import org.hibernate.boot.spi.BootstrapContext;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.integrator.spi.Integrator;
import org.hibernate.service.spi.SessionFactoryServiceRegistry;

/** Hibernate finds this as a service, and calls it for every {@code SessionFactory}. Versions before 6.2 do so too, and are left alone. */
public final class UidIntegrator implements Integrator {
    @Override
    public void integrate(Metadata metadata, BootstrapContext bootstrap, SessionFactoryImplementor factory) {
        if (ClientLibrary.isPresent("org.hibernate.generator.BeforeExecutionGenerator")) {
            MappedUnit.follow(metadata, factory);
        }
    }

    /** Hibernate 5 calls this one. */
    @Override
    @SuppressWarnings("deprecation")
    public void integrate(
            Metadata metadata, SessionFactoryImplementor factory, SessionFactoryServiceRegistry services) {}

    @Override
    public void disintegrate(SessionFactoryImplementor factory, SessionFactoryServiceRegistry services) {}
}
