package io.github.uidkit.internal.runtime;

import java.time.Duration;

/** What all parts of one generator share: its name, the machine, its timeout, and how it is doing. */
public record Context(
        GeneratorName name,
        Platform platform,
        Duration timeout,
        WhenEmptied whenEmptied,
        Health health,
        Startup startup) {
    /** For a generator that has yet to start. */
    public Context(GeneratorName name, Platform platform, Duration timeout) {
        this(name, platform, timeout, WhenEmptied.WAIT);
    }

    /** The same, with its own answer to an emptied store. */
    public Context(GeneratorName name, Platform platform, Duration timeout, WhenEmptied whenEmptied) {
        this(name, platform, timeout, whenEmptied, new Health(name));
    }

    private Context(GeneratorName name, Platform platform, Duration timeout, WhenEmptied whenEmptied, Health health) {
        this(name, platform, timeout, whenEmptied, health, new Startup(name, health));
    }

    /** The longest wait for a start. That also loads a driver, which takes many seconds on a small share of a processor. */
    public Duration startLimit() {
        return timeout.multipliedBy(3);
    }
}
