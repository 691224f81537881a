package io.github.uidkit.cli;

import io.github.uidkit.Uids;
import io.github.uidkit.decoder.Form;
import io.github.uidkit.generator.UidBackfill;
import io.github.uidkit.internal.backfill.BackfillSpace;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "next", description = "Prints new IDs, one a line.")
final class NextCommand extends UidCommand {
    private static final int BATCH = 10_000;

    @Option(names = "--count", paramLabel = "N", description = "How many (default: 1).")
    private long count = 1;

    @Option(names = "--format", paramLabel = "FORM", description = "decimal (default), base32, base62 or public.")
    private Form format = Form.DECIMAL;

    @Option(
            names = "--key",
            paramLabel = "KEY",
            description =
                    "The series, for a serial whose pattern has {key}; or the shard key, for a layout with shard-bits.")
    private String key = "";

    @Option(
            names = "--at",
            paramLabel = "TIME",
            description = "Gives IDs for a past time: an instant, or a date or local time in uid.zone.")
    private @Nullable String at;

    NextCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    boolean usesStore() {
        return true;
    }

    @Override
    int run(Uids uids) {
        if (count < 0) {
            throw new IllegalArgumentException("--count " + count + " is negative. Give how many IDs to print.");
        }
        UnaryOperator<String> writer = format.writer(uids, name);
        int batch = batch(uids);
        if (at == null) {
            settings().requireKey(key);
            uids.unstable().start(name);
        }
        long left = count;
        do {
            for (String id : take(uids, (int) Math.min(left, batch))) {
                terminal.print(writer.apply(id));
            }
            terminal.flush();
            left -= batch;
        } while (left > 0);
        return 0;
    }

    private List<String> take(Uids uids, int some) {
        if (at == null) {
            return uids.next(name, some, key);
        }
        Instant time = Times.parseExactly(at, settings().zone());
        UidBackfill backfill = uids.backfill(name);
        settings().requireKey(key);
        long room =
                BackfillSpace.whole(Objects.requireNonNull(settings().timed())).size();
        if (count > room) {
            throw new IllegalArgumentException("--count " + count + " is too many: the layout has room for " + room
                    + " backfilled IDs in all. Use a layout with more worker-bits or seq-bits.");
        }
        return LongStream.generate(
                        () -> key.isEmpty() ? backfill.idAt(time) : backfill.shardedIdAt(time, Long.parseLong(key)))
                .limit(some)
                .mapToObj(Long::toString)
                .toList();
    }

    /** A batch is at most one tick or segment, so that a slow generator streams and no batch outlasts the timeout. */
    private int batch(Uids uids) {
        return switch (uids.unstable().type(name)) {
            case CACHED, SNOWFLAKE ->
                (int) Math.min(BATCH, uids.layout(name).bits().maxSequence() + 1);
            case SEGMENT, COUNTER ->
                Math.min(BATCH, Objects.requireNonNull(settings().counted()).maxStep());
            case SERIAL, UUID -> BATCH;
        };
    }
}
