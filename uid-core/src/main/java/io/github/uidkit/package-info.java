/** The front door: {@link io.github.uidkit.Uids}. */
@NullMarked
package io.github.uidkit;

import org.jspecify.annotations.NullMarked;
