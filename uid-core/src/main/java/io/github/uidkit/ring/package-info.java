/** The path from reserved ranges to callers. Not exported. */
@NullMarked
package io.github.uidkit.ring;

import org.jspecify.annotations.NullMarked;
