package io.github.uidkit.status;

/**
 * One line of {@code uid check}.
 *
 * @param subject what was looked at, such as {@code durability} or {@code workers of "default"}
 * @param text what was found
 * @param remedy what to do about it; empty when all is well
 */
public record Finding(Level level, String subject, String text, String remedy) {
    /** How bad a finding is. */
    public enum Level {
        /** Nothing to do. */
        OK,
        /** IDs are issued, but something could repeat them or stop them later. */
        WARN,
        /** A generator cannot start, or has stopped. */
        FAIL
    }

    public static Finding ok(String subject, String text) {
        return new Finding(Level.OK, subject, text, "");
    }

    public static Finding warn(String subject, String text, String remedy) {
        return new Finding(Level.WARN, subject, text, remedy);
    }

    public static Finding fail(String subject, String text, String remedy) {
        return new Finding(Level.FAIL, subject, text, remedy);
    }

    /** The same finding, with its subject tied to a store or a generator. */
    public Finding of(Object owner) {
        return new Finding(level, subject + " of " + owner, text, remedy);
    }

    /** The finding as one line, without its level. */
    @Override
    public String toString() {
        return (subject + ": " + text + " " + remedy).strip();
    }
}
