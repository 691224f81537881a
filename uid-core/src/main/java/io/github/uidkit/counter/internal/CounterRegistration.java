package io.github.uidkit.counter.internal;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.lifecycle.GeneratorName;
import io.github.uidkit.platform.Futures;
import io.github.uidkit.store.internal.Fence;
import io.github.uidkit.store.internal.StoreClient;
import io.github.uidkit.store.internal.Terms;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Creates a counter on its name's first use, and checks that the store agrees with the settings. For the store's thread alone. */
final class CounterRegistration {
    private static final Logger LOG = LoggerFactory.getLogger(CounterRegistration.class);
    private static final Pattern TAG =
            Pattern.compile("(?s)counted; table \\S+; tag (.*); increment \\d+; offset \\d+");

    private final GeneratorName name;
    private final CounterSettings settings;
    private final int offset;
    private final StoreClient store;
    private final StoredCounter counter;

    /** The row of a mistyped tag that this process has just corrected. */
    private @Nullable StoredCounter mistaken;

    CounterRegistration(
            GeneratorName name, CounterSettings settings, int offset, StoreClient store, StoredCounter counter) {
        this.name = name;
        this.settings = settings;
        this.offset = offset;
        this.store = store;
        this.counter = counter;
    }

    CompletableFuture<?> register() {
        // The counter comes before the record, so a record without its counter always means a loss.
        return Terms.record(store, name, settings.terms(offset), this::create)
                .thenCompose(
                        recorded -> recorded.equals(settings.terms(offset)) ? Futures.done() : correctTag(recorded));
    }

    /** The first value of a new counter. */
    long first() {
        return settings.start() + Math.floorMod(offset - settings.start(), settings.increment());
    }

    private CompletableFuture<?> create() {
        return counter.find().thenCompose(found -> {
            requireAboveMinId(found.orElse(first()));
            if (found.isPresent()) {
                return Futures.done();
            }
            if (!settings.mayCreate()) {
                throw new UidSettingsException(counter + " does not exist. Insert its row first.");
            }
            return counter.create(first()).thenApply(made -> {
                if (!settings.table().equals(CounterSettings.DEFAULT_TABLE)) {
                    LOG.warn(
                            "{} had no row \"{}\", so generator {} created it at {}. If it should have had one, stop and correct {}.",
                            settings.table(),
                            settings.tag(),
                            name,
                            first(),
                            name.key("tag"));
                }
                return made;
            });
        });
    }

    void requireAboveMinId(long next) {
        if (next <= settings.minId()) {
            throw new UidSettingsException(name.key("min-id") + "=" + settings.minId() + " is not below the next ID, "
                    + next + ". Set " + name.key("start") + " above it for a new counter, or raise the stored one.");
        }
    }

    /** In a table shared with Leaf, a name may move to a row that stands above all that its recorded one has given. */
    private CompletableFuture<Boolean> correctTag(String recorded) {
        String terms = settings.terms(offset);
        Matcher tag = TAG.matcher(recorded);
        if (counter.seen() > 0
                || !tag.matches()
                || settings.table().equals(CounterSettings.DEFAULT_TABLE)
                || !settings.onRow(settings.table(), tag.group(1)).terms(offset).equals(recorded)) {
            return CompletableFuture.completedFuture(Terms.requireSame(name, recorded, terms, store));
        }
        StoredCounter old = new StoredCounter(store, settings.table(), tag.group(1), settings.step());
        return old.find()
                .thenCombine(
                        counter.find(),
                        (given, next) ->
                                next.orElse(-1) > given.orElse(settings.minId() < 0 ? Long.MAX_VALUE : settings.minId())
                                        || Terms.requireSame(
                                                name,
                                                recorded,
                                                terms,
                                                store,
                                                "make the row \"" + settings.tag() + "\" stand above "
                                                        + (given.isPresent()
                                                                ? given.getAsLong()
                                                                : "min-id, set to the largest ID so far")
                                                        + " to correct the tag"))
                .thenCompose(above -> store.writeRecord(name.scope(), recorded, terms))
                .thenApply(stands -> {
                    mistaken = old;
                    LOG.warn(
                            "Generator {} has moved from the tag \"{}\" to \"{}\". Stop any process that still has the old one.",
                            name,
                            tag.group(1),
                            settings.tag());
                    return Terms.requireSame(name, stands, terms, store);
                });
    }

    /** Once a fence shuts out the processes on a mistyped tag, steps over what they took since it was read. */
    CompletableFuture<?> finishCorrection(Fence fence) {
        return mistaken == null
                ? Futures.done()
                : mistaken.find()
                        .thenCompose(given -> counter.raise(given.orElse(0), fence))
                        .thenRun(() -> mistaken = null);
    }
}
