/** What an operator can learn about generators, workers and single IDs. */
@NullMarked
package io.github.uidkit.status;

import org.jspecify.annotations.NullMarked;
