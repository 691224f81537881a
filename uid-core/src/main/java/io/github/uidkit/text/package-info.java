/** Times and addresses as people write them. Not public API. */
@NullMarked
package io.github.uidkit.text;

import org.jspecify.annotations.NullMarked;
