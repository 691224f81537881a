package io.github.uidkit.counter.internal;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.runtime.Context;
import io.github.uidkit.runtime.GeneratorName;
import io.github.uidkit.store.internal.OpenStore;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The counter at one offset of a stepped set; a plain counter is offset 1 of increment 1. For its lane alone. */
final class Shard {
    private static final Logger LOG = LoggerFactory.getLogger(Shard.class);

    private final Context context;
    private final GeneratorName name;
    private final CounterSettings settings;
    private final int offset;
    private final OpenStore open;
    private final StoredCounter counter;

    /** Which store is at which offset, as far as any store of the set has told this process. */
    private final Map<Integer, String> identities;

    private final Set<Integer> offsets;
    private final Set<Integer> shared = new HashSet<>();
    private final Set<Integer> askedOf = new HashSet<>();
    private boolean prepared;

    Shard(
            Context context,
            CounterSettings settings,
            int offset,
            OpenStore open,
            Set<Integer> offsets,
            Map<Integer, String> identities) {
        this.context = context;
        this.name = context.name();
        this.settings = settings;
        this.offset = offset;
        this.open = open;
        this.offsets = offsets;
        this.identities = identities;
        counter = new StoredCounter(open, settings.table(), settings.tag());
    }

    /** Makes sure that the store answers and its counter is sound. */
    void check() {
        prepare();
        counter.read();
    }

    /** Reserves up to {@code wanted} numbers, all above {@code lastId}. Fewer come only at the end of a {@code long}. */
    Block reserve(long wanted, long lastId) {
        prepare();
        int increment = settings.increment();
        long count = Math.min(wanted, counter.room() / increment);
        long first = add(0, count);
        if (first <= lastId) {
            // Another store served while this one stood still, so skip past what it gave.
            first = add((lastId - first) / increment + 1, count);
        }
        return new Block(first, count);
    }

    private long add(long skip, long count) {
        int increment = settings.increment();
        if (count == 0 || skip + count > counter.room() / increment) {
            throw exhausted(name);
        }
        long first = counter.add((skip + count) * increment);
        if (first % increment != offset % increment) {
            throw counter.damaged("is at " + first + ", which is not offset " + offset + " of increment " + increment);
        }
        return first + skip * increment;
    }

    static UidFatalException exhausted(GeneratorName name) {
        return new UidFatalException(
                "Generator " + name + " has reached the largest 64-bit number, and has no IDs left.");
    }

    private void prepare() {
        if (!prepared) {
            open.store().prepare();
            Optional<String> recorded = open.store().readRecord(name.scope());
            recorded.ifPresent(terms -> OpenStore.requireSame(
                    name, terms, settings.terms(offset), open.lane().toString()));
            // The counter comes before the record, so a record without its counter always means a loss.
            if (recorded.isEmpty() && counter.find().isEmpty()) {
                create();
            }
            requireAboveMinId(counter.read());
            open.register(name, settings.terms(offset));
            prepared = true;
        }
        if (settings.increment() > 1) {
            shareIdentities();
        }
    }

    private void create() {
        long first = settings.start() + Math.floorMod(offset - settings.start(), settings.increment());
        requireAboveMinId(first);
        counter.create(first, settings.step());
        if (!settings.table().equals(CounterSettings.DEFAULT_TABLE)) {
            LOG.warn(
                    "{} had no row \"{}\", so generator {} created it at {}. If it should have had one, stop and check {}.",
                    settings.table(),
                    settings.tag(),
                    name,
                    first,
                    name.key("tag"));
        }
    }

    private void requireAboveMinId(long next) {
        if (next <= settings.minId()) {
            throw new UidSettingsException(name.key("min-id") + "=" + settings.minId() + " is not below the next ID, "
                    + next + ". Set " + name.key("start") + " above it for a new counter, or raise the stored one.");
        }
    }

    /** Each store keeps a random identity for every offset it has heard of, which exposes a stranger at a known offset. */
    private void shareIdentities() {
        for (int other : offsets) {
            String key = name.scope() + "@" + other;
            String known = other == offset ? context.host().token() : identities.get(other);
            if (shared.contains(other) || (known == null && !askedOf.add(other))) {
                continue;
            }
            String stored = known == null ? open.store().readRecord(key).orElse(null) : open.recordOnce(key, known);
            if (stored != null) {
                if (!identities.computeIfAbsent(other, unused -> stored).equals(stored)) {
                    throw new UidSettingsException("Two different stores have offset " + other + " of " + name
                            + ", so they would give the same IDs; " + open.lane() + " shows the clash. Check "
                            + name.key("stores." + other + ".url") + ". A new or emptied store needs a spare offset.");
                }
                shared.add(other);
            }
        }
    }
}
