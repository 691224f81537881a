/** How fast a counting name is used, the note in its store that records this, and what a recovery skips because of it. */
@NullMarked
package io.github.uidkit.internal.pace;

import org.jspecify.annotations.NullMarked;
