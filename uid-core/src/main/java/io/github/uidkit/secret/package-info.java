/** IDs that hide volume. The formats here are ones that users store, and test vectors fix them. */
@NullMarked
package io.github.uidkit.secret;

import org.jspecify.annotations.NullMarked;
