/** How a process comes by its worker number. */
@NullMarked
package io.github.uidkit.worker;

import org.jspecify.annotations.NullMarked;
