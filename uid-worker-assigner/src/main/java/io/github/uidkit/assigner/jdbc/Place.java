package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.text.StoreUrls;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Where a connection leads. */
record Place(String url, String server, String schema) {
    /** Asks without touching a table, or the connection's transaction. */
    static Place of(Connection connection) throws SQLException {
        Dialect dialect = Dialect.of(connection);
        try (PreparedStatement statement = connection.prepareStatement(dialect.place())) {
            dialect.keepUnnamed(statement);
            ResultSet row = statement.executeQuery();
            row.next();
            return new Place(
                    StoreUrls.display(String.valueOf(connection.getMetaData().getURL())),
                    row.getString(1),
                    row.getString(2));
        }
    }

    /** One URL may reach several servers of a cluster, and one server may have several URLs. */
    boolean isSame(Place other) {
        return schema.equals(other.schema) && (url.equals(other.url) || server.equals(other.server));
    }

    /** Such a connection leads to several databases. */
    static boolean isSharded(Connection connection) {
        return connection.getClass().getName().startsWith("org.apache.shardingsphere.");
    }

    @Override
    public String toString() {
        return schema + " at " + url;
    }
}
