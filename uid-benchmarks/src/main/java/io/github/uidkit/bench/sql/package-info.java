/** Runs for the IDs that a database makes itself. */
@NullMarked
package io.github.uidkit.bench.sql;

import org.jspecify.annotations.NullMarked;
