/** The SQL store: H2, PostgreSQL, MySQL, MariaDB and the embedded file. Users name it by URL and touch no class here. */
@NullMarked
package io.github.uidkit.assigner.jdbc;

import org.jspecify.annotations.NullMarked;
