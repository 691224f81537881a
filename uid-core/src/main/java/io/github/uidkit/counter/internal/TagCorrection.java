package io.github.uidkit.counter.internal;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.lifecycle.Context;
import io.github.uidkit.lifecycle.GeneratorName;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.internal.Recovery;
import io.github.uidkit.store.internal.StoreLoop;
import io.github.uidkit.store.internal.Terms;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Deals with a mistyped tag in a table shared with Leaf. A name may move to another row, if that stands above all that
 * its recorded one has given. For the store's thread alone.
 */
final class TagCorrection {
    private static final Logger LOG = LoggerFactory.getLogger(TagCorrection.class);
    private static final Pattern TAG =
            Pattern.compile("(?s)counted; table \\S+; tag (.*); increment \\d+; offset \\d+");

    private final Context context;
    private final GeneratorName name;
    private final CounterSettings settings;
    private final int offset;
    private final StoreLoop loop;
    private final Recovery recovery;
    private final CounterRow row;

    /** The row of a mistyped tag that this process has just corrected. */
    private @Nullable CounterRow mistaken;

    TagCorrection(
            Context context, CounterSettings settings, int offset, StoreLoop loop, Recovery recovery, CounterRow row) {
        this.context = context;
        this.settings = settings;
        this.offset = offset;
        this.loop = loop;
        this.recovery = recovery;
        this.row = row;
        name = context.name();
    }

    /** A missing row is the sign of a mistyped tag. */
    void beforeCreating(long first) {
        if (!settings.mayCreate()) {
            throw new UidSettingsException(row + " does not exist. Insert its row first.");
        }
        if (!settings.table().equals(CounterSettings.DEFAULT_TABLE)) {
            LOG.warn(
                    "{} had no row \"{}\", so generator {} created it at {}. If it should have had one, stop and correct {}.",
                    settings.table(),
                    settings.tag(),
                    name,
                    first,
                    name.key("tag"));
        }
    }

    /** Replaces recorded terms that differ only in their tag, if that is safe; and refuses any others. */
    void begin(String recorded) {
        String terms = settings.terms(offset);
        Matcher tag = TAG.matcher(recorded);
        if (row.seen() > 0
                || !tag.matches()
                || settings.table().equals(CounterSettings.DEFAULT_TABLE)
                || !settings.onRow(settings.table(), tag.group(1)).terms(offset).equals(recorded)) {
            Terms.requireSame(name, recorded, terms, loop);
        }
        CounterRow old = new CounterRow(context, loop, recovery, settings.table(), tag.group(1), settings.step());
        OptionalLong given = old.find();
        if (row.find().orElse(-1) <= given.orElse(settings.minId() < 0 ? Long.MAX_VALUE : settings.minId())) {
            Terms.requireSame(
                    name,
                    recorded,
                    terms,
                    loop,
                    "make the row \"" + settings.tag() + "\" stand above "
                            + (given.isPresent() ? given.getAsLong() : "min-id, set to the largest ID so far")
                            + " to correct the tag");
        }
        String stands = loop.store()
                .writeRecords(List.of(new BatchStore.RecordWrite(name.scope(), recorded, terms, Fence.NONE)))
                .get(0)
                .orElse("");
        Terms.requireSame(name, stands, terms, loop);
        mistaken = old;
        LOG.warn(
                "Generator {} has moved from the tag \"{}\" to \"{}\". Stop any process that still has the old one.",
                name,
                tag.group(1),
                settings.tag());
    }

    /** Once a fence shuts out the processes on the mistyped tag, steps over what they took since it was read. */
    void finish() {
        if (mistaken != null) {
            row.raise(mistaken.find().orElse(0), recovery.fence());
            mistaken = null;
        }
    }
}
