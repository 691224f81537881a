/** What a store has recorded of its names and of moves. These are stored formats. */
@NullMarked
package io.github.uidkit.internal.records;

import org.jspecify.annotations.NullMarked;
