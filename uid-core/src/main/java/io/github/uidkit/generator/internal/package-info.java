/** The time-based generators. Not exported. */
@NullMarked
package io.github.uidkit.generator.internal;

import org.jspecify.annotations.NullMarked;
