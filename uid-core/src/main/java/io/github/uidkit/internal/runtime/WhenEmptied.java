package io.github.uidkit.internal.runtime;

/** What a generator does when it finds that its store has been emptied: the setting {@code store.when-emptied}. */
public enum WhenEmptied {
    /** Create nothing, since a restore may be putting the data back. */
    WAIT,
    /** Put back what this process knows, and go on above all that it has given. */
    REBUILD,
    /** The setting is not given: rebuild a database in this process's memory, which nobody can restore, and wait for any other. */
    BY_STORE
}
