/** Time, threads and waiting, behind one seam so that tests can script them. Not exported. */
@NullMarked
package io.github.uidkit.runtime;

import org.jspecify.annotations.NullMarked;
