package io.github.uidkit.config;

/** The values of {@code uid.ordering}. */
public enum Ordering {
    /** IDs increase across all threads of a process. */
    PROCESS,
    /** IDs increase within each thread, and threads do not slow each other. */
    THREAD
}
