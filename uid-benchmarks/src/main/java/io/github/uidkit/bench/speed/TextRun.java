package io.github.uidkit.bench.speed;

import com.fasterxml.uuid.Generators;
import com.fasterxml.uuid.NoArgGenerator;
import io.github.uidkit.Uids;
import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.generator.PublicIds;
import io.github.uidkit.generator.UuidGenerator;
import io.github.uidkit.layout.UidFormat;
import io.github.uidkit.runs.Table;
import io.hypersistence.tsid.TSID;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.Callable;
import me.ahoo.cosid.converter.Radix62IdConverter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The work on an ID that needs no store, each beside its baseline. Each reading takes the texts that were written before it. */
@Command(name = "text", description = "Times the text forms, public IDs, UUIDs and scrambling (half a minute).")
public final class TextRun implements Callable<Integer> {
    @Option(names = "--seconds", description = "For each row, after as long a warm-up; 2 by default.")
    double seconds = 2;

    @Option(names = "--ids", description = "How many different IDs a turn works through; 10,000 by default.")
    int count = 10_000;

    @Option(names = "--bits", description = "The size of the IDs; 63 by default.")
    int bits = 63;

    private final List<Object[]> rows = new ArrayList<>();

    @Override
    public Integer call() throws Exception {
        long[] ids =
                new Random(1).longs(count).map(id -> id >>> (Long.SIZE - bits)).toArray();
        forms(ids, new String[count]);
        try (Uids uids = Uids.builder()
                .storeUrl("memory")
                .secret("5".repeat(32))
                .generator("trace", options -> options.type(GeneratorType.UUID))
                .set("generators.plain.type", "serial")
                .set("generators.plain.pattern", "P{00000000}")
                .set("generators.hidden.type", "serial")
                .set("generators.hidden.pattern", "H{00000000}")
                .set("generators.hidden.scramble", "true")
                .set("generators.default.type", "cached")
                .build()) {
            publicIds(uids.publicIds("default"), ids, new String[count]);
            uuids(uids.uuids("trace"), new UUID[count]);
            Race scrambling = Race.of(
                    seconds, count, calls -> uids.next("plain", calls, ""), calls -> uids.next("hidden", calls, ""));
            note("A scrambled number of a batch, against a plain one", scrambling);
        }
        rows.forEach(new Table("Nanoseconds for each", "Baseline", "UidKit", "Ratio")::row);
        return 0;
    }

    private void forms(long[] ids, String[] texts) throws Exception {
        race(
                "`base32` written, against TSID",
                calls -> {
                    for (int i = 0; i < calls; i++) {
                        texts[i] = TSID.from(ids[i]).toString();
                    }
                },
                calls -> {
                    for (int i = 0; i < calls; i++) {
                        texts[i] = UidFormat.BASE32.format(ids[i]);
                    }
                });
        race(
                "`base32` read, against TSID",
                calls -> {
                    for (int i = 0; i < calls; i++) {
                        ids[i] = TSID.from(texts[i]).toLong();
                    }
                },
                calls -> {
                    for (int i = 0; i < calls; i++) {
                        ids[i] = UidFormat.BASE32.parse(texts[i]);
                    }
                });
        race(
                "`base62` written, against CosId",
                calls -> {
                    for (int i = 0; i < calls; i++) {
                        texts[i] = Radix62IdConverter.PAD_START.asString(ids[i]);
                    }
                },
                calls -> {
                    for (int i = 0; i < calls; i++) {
                        texts[i] = UidFormat.BASE62.format(ids[i]);
                    }
                });
        race(
                "`base62` read, against CosId",
                calls -> {
                    for (int i = 0; i < calls; i++) {
                        ids[i] = Radix62IdConverter.PAD_START.asLong(texts[i]);
                    }
                },
                calls -> {
                    for (int i = 0; i < calls; i++) {
                        ids[i] = UidFormat.BASE62.parse(texts[i]);
                    }
                });
    }

    private void publicIds(PublicIds publicIds, long[] ids, String[] texts) throws Exception {
        race(
                "A public ID decoded, against encoded",
                calls -> {
                    for (int i = 0; i < calls; i++) {
                        texts[i] = publicIds.encode(ids[i]);
                    }
                },
                calls -> {
                    for (int i = 0; i < calls; i++) {
                        ids[i] = publicIds.decode(texts[i]);
                    }
                });
    }

    private void uuids(UuidGenerator uuids, UUID[] made) throws Exception {
        NoArgGenerator library = Generators.timeBasedEpochGenerator();
        race(
                "A version 7 UUID, against java-uuid-generator",
                calls -> {
                    for (int i = 0; i < calls; i++) {
                        made[i] = library.generate();
                    }
                },
                calls -> {
                    for (int i = 0; i < calls; i++) {
                        made[i] = uuids.next();
                    }
                });
    }

    private void race(String label, Race.Side baseline, Race.Side own) throws Exception {
        note(label, Race.of(seconds, count, baseline, own));
    }

    private void note(String label, Race race) {
        rows.add(new Object[] {label, race.baselineNanos(), race.ownNanos(), race.ownNanos() / race.baselineNanos()});
    }
}
