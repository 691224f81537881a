/** What a store implements. The protocols live in core: a store only reads, inserts, compares-and-sets and adds. */
@NullMarked
package io.github.uidkit.store;

import org.jspecify.annotations.NullMarked;
