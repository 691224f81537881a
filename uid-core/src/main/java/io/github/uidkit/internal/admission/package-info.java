/**
 * The one rule for values that are already in use. Columns, an earlier store, a name with the same pattern and {@code min-id} are
 * witnesses, each of which says what the highest value in use is. {@code Gate} asks them, {@code Rule} decides, and {@code Remedy}
 * says what to do about a refusal.
 */
@NullMarked
package io.github.uidkit.internal.admission;

import org.jspecify.annotations.NullMarked;
