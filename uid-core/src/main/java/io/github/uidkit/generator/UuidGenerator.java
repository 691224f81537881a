package io.github.uidkit.generator;

import java.util.UUID;

/** Issues UUIDs: the type {@code uuid}. Any thread may call. */
public interface UuidGenerator {
    /** The next UUID. Those of version 7 increase within a process, whatever the clock does. */
    UUID next();
}
