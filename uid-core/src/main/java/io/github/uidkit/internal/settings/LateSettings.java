package io.github.uidkit.internal.settings;

import io.github.uidkit.unstable.FilledField;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Settings that take in the fields which frameworks fill. A framework may finish its mapping after the settings are first read, so
 * it is asked again before each start, and the settings are read again if its answer has changed.
 */
public final class LateSettings implements Supplier<Settings> {
    private final Supplier<List<FilledField>> fields;
    private final Function<List<FilledField>, Settings> reader;
    private volatile Reading last;

    private record Reading(List<FilledField> fields, Settings settings) {}

    public LateSettings(
            Settings early, Supplier<List<FilledField>> fields, Function<List<FilledField>, Settings> reader) {
        this.fields = fields;
        this.reader = reader;
        last = new Reading(List.of(), early);
    }

    /** This holds no lock, since the framework may start a generator itself while it is being asked. */
    @Override
    public Settings get() {
        List<FilledField> now = fields.get();
        Reading reading = last;
        if (!reading.fields.equals(now)) {
            reading = new Reading(now, reader.apply(now));
            last = reading;
        }
        return reading.settings;
    }
}
