package io.github.uidkit.server;

import java.time.Duration;

/**
 * What one server allows.
 *
 * @param waiting requests that may wait for one generator
 * @param unsentBytes room for the large replies that are being made or sent
 * @param notice how long {@code /health} says 503 before a server stops listening
 */
record Limits(Duration idle, int connections, int waiting, int unsentBytes, Duration notice) {
    static final Limits STANDARD = new Limits(Duration.ofSeconds(75), 4096, 1024, 32 << 20, Duration.ofSeconds(2));
    static final int LINE_BYTES = 4096;
    static final int HEADER_BYTES = 8192;
    static final int BODY_BYTES = 8192;
    static final int COUNT = 100_000;
}
