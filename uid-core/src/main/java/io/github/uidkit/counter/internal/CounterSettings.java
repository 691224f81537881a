package io.github.uidkit.counter.internal;

/**
 * The checked settings of a {@code segment} or {@code counter}.
 *
 * @param minId every ID must exceed this; -1 if not set
 */
public record CounterSettings(long start, long minId, String table, String tag, int step, int maxStep, int increment) {
    public static final String DEFAULT_TABLE = "uid_counter";

    /** What the first use of a name records in the store at an offset. This is a stored format: do not reword it. */
    String terms(int offset) {
        return "counted; table " + table + "; tag " + tag + "; increment " + increment + "; offset " + offset;
    }
}
