/** What the bits of a time-based ID mean. Nothing here needs a store. */
@NullMarked
package io.github.uidkit.layout;

import org.jspecify.annotations.NullMarked;
