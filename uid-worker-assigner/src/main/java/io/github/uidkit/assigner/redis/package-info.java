/** The Redis store. Users name it by URL and touch no class here. */
@NullMarked
package io.github.uidkit.assigner.redis;

import org.jspecify.annotations.NullMarked;
