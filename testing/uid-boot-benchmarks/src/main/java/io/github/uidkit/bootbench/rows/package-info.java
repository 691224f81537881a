/** Batch inserts with and without a serial number. */
@NullMarked
package io.github.uidkit.bootbench.rows;

import org.jspecify.annotations.NullMarked;
