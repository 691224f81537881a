/** What core builds on any store. Not exported. */
@NullMarked
package io.github.uidkit.store.internal;

import org.jspecify.annotations.NullMarked;
