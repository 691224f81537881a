/** Generators whose IDs carry a time: 64-bit IDs and UUIDs. */
@NullMarked
package io.github.uidkit.generator;

import org.jspecify.annotations.NullMarked;
