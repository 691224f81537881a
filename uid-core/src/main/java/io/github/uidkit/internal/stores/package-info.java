/** What all use of a store needs: finding its provider, batches and listings, and failures in safe words. Also the store {@code memory}. */
@NullMarked
package io.github.uidkit.internal.stores;

import org.jspecify.annotations.NullMarked;
