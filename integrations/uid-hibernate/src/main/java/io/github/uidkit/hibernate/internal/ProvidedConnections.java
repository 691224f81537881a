package io.github.uidkit.hibernate.internal;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import javax.sql.DataSource;
import org.hibernate.HibernateException;
import org.hibernate.engine.jdbc.connections.spi.ConnectionProvider;
import org.hibernate.engine.spi.SessionFactoryImplementor;

/** The database that Hibernate uses, as a {@code DataSource}. */
record ProvidedConnections(ConnectionProvider provider) implements ConnectionSource {

    /** Empty if each tenant has connections of its own, since no one of those databases is the store. */
    static Optional<DataSource> of(SessionFactoryImplementor factory) {
        return poolOf(factory).or(() -> provider(factory).map(ProvidedConnections::new));
    }

    static Optional<DataSource> poolOf(SessionFactoryImplementor factory) {
        return provider(factory)
                .filter(provider -> provider.isUnwrappableAs(DataSource.class))
                .map(provider -> provider.unwrap(DataSource.class));
    }

    private static Optional<ConnectionProvider> provider(SessionFactoryImplementor factory) {
        return factory.getSessionFactoryOptions().isMultiTenancyEnabled()
                ? Optional.empty()
                : Optional.ofNullable(factory.getServiceRegistry().getService(ConnectionProvider.class));
    }

    /** A provider must be given its connection back, so closing the one that is returned here does that. */
    @Override
    public Connection getConnection() throws SQLException {
        Connection lent = borrow();
        return (Connection) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Connection.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("close")) {
                        provider.closeConnection(lent);
                        return null;
                    }
                    try {
                        return method.invoke(lent, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getTargetException();
                    }
                });
    }

    /** Hibernate's built-in pool throws when it is full, which is a passing trouble and no fault of the settings. */
    private Connection borrow() throws SQLException {
        try {
            return provider.getConnection();
        } catch (HibernateException e) {
            throw new SQLException(e.getMessage(), e);
        }
    }
}
