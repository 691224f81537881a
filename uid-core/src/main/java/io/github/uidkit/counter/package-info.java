/** Generators that count in a store: segments, counters and serial numbers. */
@NullMarked
package io.github.uidkit.counter;

import org.jspecify.annotations.NullMarked;
