package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.internal.text.StoreUrls;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Objects;

/**
 * Where a connection leads.
 *
 * @param schema the database and schema that plain table names reach
 * @param reach the part of the server whose tables one transaction can cover; empty for all of it
 */
record Place(String url, String server, String schema, String reach) {
    /** Asks without touching a table, or the connection's transaction. */
    static Place of(Connection connection) throws SQLException {
        String url = StoreUrls.display(String.valueOf(connection.getMetaData().getURL()));
        Dialect dialect = Dialect.find(connection).orElse(null);
        if (dialect == null) {
            String catalog = Objects.toString(connection.getCatalog(), "");
            // The URL for display may leave out the very part that names the database.
            String reach = catalog + "@" + connection.getMetaData().getURL();
            return new Place(url, url, catalog + "." + Objects.toString(connection.getSchema(), ""), reach);
        }
        try (PreparedStatement statement = connection.prepareStatement(dialect.place(connection))) {
            dialect.keepUnnamed(statement);
            try (ResultSet row = statement.executeQuery()) {
                row.next();
                return new Place(url, Objects.toString(row.getString(1), url), row.getString(2), row.getString(3));
            }
        }
    }

    /** Either the URL or the server must match: one URL may reach several servers of a cluster, and one server may have several URLs. */
    boolean isSame(Place other) {
        return schema.equals(other.schema) && sharesTransactionsWith(other);
    }

    /** Whether a transaction here can also write to the other's tables, as one in a tenant's schema can. */
    boolean sharesTransactionsWith(Place other) {
        return reach.equals(other.reach) && (url.equals(other.url) || server.equals(other.server));
    }

    /** Whether this is ShardingSphere's connection, which leads to several databases at once. */
    static boolean isSharded(Connection connection) {
        return connection.getClass().getName().startsWith("org.apache.shardingsphere.");
    }

    @Override
    public String toString() {
        return schema + " at " + url;
    }
}
