/** What every generator has from start to stop: a name, a timeout and a state of health. Not public API. */
@NullMarked
package io.github.uidkit.lifecycle;

import org.jspecify.annotations.NullMarked;
