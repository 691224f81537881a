/** The findings of {@code uid check}, which are also the warnings at start and the grounds of a health verdict. */
@NullMarked
package io.github.uidkit.internal.check;

import org.jspecify.annotations.NullMarked;
