/** What the stores share. Not for users. */
@NullMarked
package io.github.uidkit.assigner.internal;

import org.jspecify.annotations.NullMarked;
