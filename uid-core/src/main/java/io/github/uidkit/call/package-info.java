/** A user's call, from when it is made until it has its IDs or its time is up. */
@NullMarked
package io.github.uidkit.call;

import org.jspecify.annotations.NullMarked;
