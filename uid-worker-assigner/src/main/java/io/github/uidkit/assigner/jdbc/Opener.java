package io.github.uidkit.assigner.jdbc;

import java.sql.Connection;
import java.sql.SQLException;

/** Opens connections to one database. */
interface Opener {
    Connection open() throws SQLException;

    /** Makes the next connection try another host first, if there are several. */
    default void preferNextHost() {}
}
