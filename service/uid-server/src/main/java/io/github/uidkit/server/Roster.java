package io.github.uidkit.server;

import io.github.uidkit.Uids;
import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.status.Verdict;
import io.github.uidkit.unstable.LeafTable;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every name that the server would serve, with the verdict that the page, the health check and the meters all show. */
record Roster(Uids uids, @Nullable LeafTable table) {
    /** Long enough for a store's silence to show. */
    static final Duration PATIENCE = Duration.ofMillis(1800);

    /** Well within the second that a balancer's probe commonly waits. */
    static final Duration PROBE_PATIENCE = Duration.ofMillis(600);

    static final String LEAF_PREFIX = "leaf:";

    /** One generator, or one row of the Leaf table. */
    record Entry(String name, GeneratorType type, Verdict verdict) {}

    /** Asks the stores, and then judges. The future never fails. */
    CompletableFuture<List<Entry>> ask(Duration patience) {
        return uids.askStores(patience)
                .thenApply(news -> Stream.concat(
                                uids.verdicts().stream()
                                        .map(verdict -> new Entry(
                                                verdict.name(),
                                                uids.unstable().type(verdict.name()),
                                                overHttp(verdict))),
                                table == null
                                        ? Stream.empty()
                                        : table.verdicts().stream().map(Roster::leafRow))
                        .toList());
    }

    static boolean isHealthy(List<Entry> all) {
        return Verdict.isHealthy(all.stream().map(Entry::verdict).toList());
    }

    private static Entry leafRow(Verdict row) {
        return new Entry(LEAF_PREFIX + (row.name().isEmpty() ? "*" : row.name()), GeneratorType.SEGMENT, row);
    }

    private Verdict overHttp(Verdict verdict) {
        return uids.unstable().describe(verdict.name()).gapFree()
                ? new Verdict(
                        verdict.name(),
                        Verdict.State.NOT_SERVED,
                        Optional.of(IdRoutes.GAP_FREE),
                        false,
                        verdict.figures())
                : verdict;
    }
}
