package io.github.uidkit.hibernate;

import io.github.uidkit.servers.Address;
import java.util.function.Consumer;
import org.hibernate.SessionFactory;
import org.hibernate.StatelessSession;
import org.hibernate.cfg.Configuration;

/** Builds plain session factories for the tests, which run on each Hibernate that a Spring Boot line has. */
final class Factories {
    private Factories() {}

    /** Each argument is an entity's class, or a property as {@code name=value}. Missing tables are made. */
    static SessionFactory open(Address database, Object... parts) {
        Configuration configuration = new Configuration()
                .setProperty("hibernate.connection.url", database.url())
                .setProperty("hibernate.connection.username", database.user())
                .setProperty("hibernate.connection.password", database.password())
                .setProperty("hibernate.hbm2ddl.auto", "update");
        for (Object part : parts) {
            if (part instanceof Class<?> entity) {
                configuration.addAnnotatedClass(entity);
            } else {
                String[] property = part.toString().split("=", 2);
                configuration.setProperty(property[0], property[1]);
            }
        }
        return configuration.buildSessionFactory();
    }

    static void stateless(SessionFactory factory, Consumer<StatelessSession> work) {
        try (StatelessSession session = factory.openStatelessSession()) {
            session.beginTransaction();
            try {
                work.accept(session);
                session.getTransaction().commit();
            } finally {
                if (session.getTransaction().isActive()) {
                    session.getTransaction().rollback();
                }
            }
        }
    }

    /** The three ways in which Hibernate inserts an object. */
    enum Saving {
        PERSIST,
        MERGE,
        STATELESS;

        /** Returns the object that was stored. */
        <T> T save(SessionFactory factory, T entity) {
            switch (this) {
                case PERSIST -> factory.inTransaction(session -> session.persist(entity));
                case STATELESS -> stateless(factory, session -> session.insert(entity));
                case MERGE -> {
                    return factory.fromTransaction(session -> session.merge(entity));
                }
            }
            return entity;
        }
    }
}
