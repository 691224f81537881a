/** The store's thread: its tasks, their rounds, and the batches in which they call the store. */
@NullMarked
package io.github.uidkit.internal.loop;

import org.jspecify.annotations.NullMarked;
