package io.github.uidkit.hibernate.internal;

import io.agroal.api.AgroalDataSource;
import io.agroal.api.configuration.AgroalConnectionFactoryConfiguration;
import io.agroal.api.configuration.AgroalDataSourceConfiguration.DataSourceImplementation;
import io.agroal.api.configuration.supplier.AgroalDataSourceConfigurationSupplier;
import io.github.uidkit.assigner.internal.UnpooledSource;
import io.github.uidkit.error.UidSettingsException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Supplier;
import javax.sql.DataSource;

/**
 * Connections with the settings of Quarkus's pool, but outside it. Otherwise a pool that is full of transactions which wait for a
 * serial's number would have no connection left with which to reserve that number.
 */
record AgroalCopy(AgroalDataSource poolless) implements ConnectionSource, UnpooledSource {
    /** Agroal requires a limit. The store keeps one connection, and a look at the columns takes one for a moment. */
    private static final int MOST_CONNECTIONS = 100;

    /** Any source that is not Agroal's is returned as it is. The copy has no thread and no idle connection, so it needs no closing. */
    static DataSource beside(DataSource source) {
        if (!(source instanceof AgroalDataSource pool)) {
            return source;
        }
        Supplier<AgroalConnectionFactoryConfiguration> login =
                pool.getConfiguration().connectionPoolConfiguration()::connectionFactoryConfiguration;
        try {
            return new AgroalCopy(AgroalDataSource.from(new AgroalDataSourceConfigurationSupplier()
                    .dataSourceImplementation(DataSourceImplementation.AGROAL_POOLLESS)
                    .connectionPoolConfiguration(
                            unpooled -> unpooled.maxSize(MOST_CONNECTIONS).connectionFactoryConfiguration(login))));
        } catch (SQLException e) {
            throw new UidSettingsException("Agroal gave no connections beside its pool. Set uid.store.url.", e);
        }
    }

    @Override
    public Connection getConnection() throws SQLException {
        return poolless.getConnection();
    }
}
