/** Moves every name from one store to another. */
@NullMarked
package io.github.uidkit.cli.move;

import org.jspecify.annotations.NullMarked;
