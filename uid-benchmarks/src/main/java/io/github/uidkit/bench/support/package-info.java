/** What the benchmarks and the fault runs share. */
@NullMarked
package io.github.uidkit.bench.support;

import org.jspecify.annotations.NullMarked;
