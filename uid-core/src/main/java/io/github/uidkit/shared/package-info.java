/** Generators for code that a framework builds many times in one JVM. */
@NullMarked
package io.github.uidkit.shared;

import org.jspecify.annotations.NullMarked;
