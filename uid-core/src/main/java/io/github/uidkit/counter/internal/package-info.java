/** The counted generators. Not exported. */
@NullMarked
package io.github.uidkit.counter.internal;

import org.jspecify.annotations.NullMarked;
