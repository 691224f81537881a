/** A small order service whose keys and order numbers come from UidKit. */
@NullMarked
package io.github.uidkit.orders;

import org.jspecify.annotations.NullMarked;
