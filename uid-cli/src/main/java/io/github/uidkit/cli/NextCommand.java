package io.github.uidkit.cli;

import io.github.uidkit.Uids;
import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.layout.UidFormat;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "next", description = "Prints new IDs, one a line.")
final class NextCommand extends UidCommand {
    private static final int BATCH = 4096;

    @Option(names = "--count", paramLabel = "N", description = "How many (default: 1).")
    private long count = 1;

    @Option(names = "--format", paramLabel = "FORM", description = "decimal (default), base32 or base62.")
    private UidFormat format = UidFormat.DECIMAL;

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
        IdReader.requireNumbers(format, uids.type(name));
        switch (uids.type(name)) {
            case CACHED, SNOWFLAKE ->
                printNumbers(uids.generator(name)::getUIDs, (int)
                        Math.min(BATCH, uids.layout(name).bits().maxSequence() + 1));
            case SEGMENT, COUNTER ->
                printNumbers(
                        uids.counter(name)::getUIDs,
                        Math.min(
                                BATCH,
                                Objects.requireNonNull(settings().counted()).maxStep()));
            case SERIAL -> printEach(uids.serial(name)::next);
            case UUID -> printEach(uids.uuids(name)::next);
        }
        return 0;
    }

    /** A batch is at most one tick or segment, so that a slow generator streams and no batch outlasts the timeout. */
    private void printNumbers(Consumer<long[]> source, int batch) {
        for (long left = count; left > 0; left -= batch) {
            long[] ids = new long[(int) Math.min(left, batch)];
            source.accept(ids);
            for (long id : ids) {
                terminal.print(format.format(id));
            }
            terminal.flush();
        }
    }

    private void printEach(Supplier<?> source) {
        for (long i = 0; i < count; i++) {
            terminal.print(source.get().toString());
            // A serial is a store write each: none should be spent on a reader that has left.
            if (settings().type() == GeneratorType.SERIAL) {
                terminal.flush();
            }
        }
    }
}
