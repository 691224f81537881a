/** What an operator asks of the stores. None of it starts a generator. */
@NullMarked
package io.github.uidkit.internal.admin;

import org.jspecify.annotations.NullMarked;
