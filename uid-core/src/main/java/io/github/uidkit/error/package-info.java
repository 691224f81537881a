/** The failures a caller can meet: one type for each thing it can do about them. */
@NullMarked
package io.github.uidkit.error;

import org.jspecify.annotations.NullMarked;
