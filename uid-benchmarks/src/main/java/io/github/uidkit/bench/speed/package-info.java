/** Speed, latency and cost, measured beside the peers. */
@NullMarked
package io.github.uidkit.bench.speed;

import org.jspecify.annotations.NullMarked;
