/** What UidKit takes from the machine: clocks, threads and files. Not public API. */
@NullMarked
package io.github.uidkit.platform;

import org.jspecify.annotations.NullMarked;
