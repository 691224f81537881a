/** The settings, typed. */
@NullMarked
package io.github.uidkit.config;

import org.jspecify.annotations.NullMarked;
