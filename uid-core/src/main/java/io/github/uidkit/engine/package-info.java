/** Assembles generators from checked settings, starts them and stops them. Not public API. */
@NullMarked
package io.github.uidkit.engine;

import org.jspecify.annotations.NullMarked;
