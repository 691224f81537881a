/** Steps over the writes that a store has forgotten: the recovery record, the use note, and the decision of what to do next. */
@NullMarked
package io.github.uidkit.internal.recovery;

import org.jspecify.annotations.NullMarked;
