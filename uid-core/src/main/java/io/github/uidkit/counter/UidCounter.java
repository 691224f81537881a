package io.github.uidkit.counter;

import io.github.uidkit.generator.UidSource;

/** Issues dense numbers: the types {@code segment} and {@code counter}. */
public interface UidCounter extends UidSource {}
