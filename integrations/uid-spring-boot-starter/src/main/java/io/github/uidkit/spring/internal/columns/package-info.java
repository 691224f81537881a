/** Asks the application's persistence frameworks which fields and columns the generators fill. */
@NullMarked
package io.github.uidkit.spring.internal.columns;

import org.jspecify.annotations.NullMarked;
