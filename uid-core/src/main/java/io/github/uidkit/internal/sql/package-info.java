/** The SQL with which a database makes time-based IDs itself. It is only text: nothing here runs a statement. */
@NullMarked
package io.github.uidkit.internal.sql;

import org.jspecify.annotations.NullMarked;
