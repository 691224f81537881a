/** Starts and stops generators, and opens their stores. */
@NullMarked
package io.github.uidkit.internal.engine;

import org.jspecify.annotations.NullMarked;
