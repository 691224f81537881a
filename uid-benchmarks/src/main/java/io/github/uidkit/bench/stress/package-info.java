/** The shipped lock-free classes under jcstress. */
@NullMarked
package io.github.uidkit.bench.stress;

import org.jspecify.annotations.NullMarked;
