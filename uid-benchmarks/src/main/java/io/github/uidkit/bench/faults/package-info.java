/** Runs that put real processes and servers under faults, and check every ID. */
@NullMarked
package io.github.uidkit.bench.faults;

import org.jspecify.annotations.NullMarked;
