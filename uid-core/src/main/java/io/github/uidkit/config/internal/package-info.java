/** Reading and checking settings, and starting what they describe. Exported only to the starter. */
@NullMarked
package io.github.uidkit.config.internal;

import org.jspecify.annotations.NullMarked;
