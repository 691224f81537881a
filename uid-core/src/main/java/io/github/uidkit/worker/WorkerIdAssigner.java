package io.github.uidkit.worker;

/**
 * Your own source of worker numbers, used in place of a store.
 *
 * <p>IDs are unique only if no two running processes get the same number. As a number may come round again, the start
 * waits out {@code uid.max-ahead}, which an earlier holder may have borrowed; nothing guards against a clock set back
 * between holders. If your numbers never come round again, set {@code uid.worker.assigner=disposable} to skip the wait.
 */
@FunctionalInterface
public interface WorkerIdAssigner {
    /** Called once at start, off the caller's thread. A number outside the worker field or range is refused. */
    long assignWorkerId();
}
