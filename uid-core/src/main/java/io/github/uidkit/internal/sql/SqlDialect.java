package io.github.uidkit.internal.sql;

/** The databases that can make IDs. MariaDB takes MySQL's text. */
public enum SqlDialect {
    POSTGRESQL,
    MYSQL,
    H2
}
