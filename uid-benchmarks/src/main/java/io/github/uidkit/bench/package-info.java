/** The {@code bin/bench} command. */
@NullMarked
package io.github.uidkit.bench;

import org.jspecify.annotations.NullMarked;
