/** The lease protocol and the other assigners. Not exported. */
@NullMarked
package io.github.uidkit.worker.internal;

import org.jspecify.annotations.NullMarked;
