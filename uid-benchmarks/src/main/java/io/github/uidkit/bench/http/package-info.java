/** Runs on the HTTP service. */
@NullMarked
package io.github.uidkit.bench.http;

import org.jspecify.annotations.NullMarked;
