package io.github.uidkit.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.Uids;
import io.github.uidkit.counter.SerialGenerator;
import io.github.uidkit.status.Finding;
import io.github.uidkit.status.UidOrigin;
import io.github.uidkit.status.WorkerReport;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Runs every generator type on a store, with rival processes and a recovery. Extend it as you do {@link StoreContract}. */
public abstract class GeneratorContract {
    protected GeneratorContract() {}

    /** The keys {@code uid.store.url}, {@code .user} and {@code .password} of a new, empty store. */
    protected abstract Properties emptyStore();

    private Uids.Builder settings(String... pairs) {
        Uids.Builder builder = Uids.builder().properties(emptyStore()).set("timeout", "30s");
        Stream.of(pairs).map(pair -> pair.split("=", 2)).forEach(pair -> builder.set(pair[0], pair[1]));
        return builder;
    }

    @Test
    public void everyTypeServesRivalProcessesAndAnOperator() {
        Uids.Builder settings = settings(
                "type=cached",
                "generators.flake.type=snowflake",
                "generators.segment.type=segment",
                "generators.segment.step=10",
                "generators.counter.type=counter",
                "generators.serial.type=serial",
                "generators.serial.pattern=N{yyyy}{0000}");
        List<List<String>> values = Crowd.run(3, i -> {
            try (Uids uids = settings.build()) {
                assertThat(uids.whois("default", uids.generator().getUID()).map(UidOrigin::process))
                        .contains(Long.toString(ProcessHandle.current().pid()));
                assertThat(uids.check()).noneMatch(finding -> finding.level() == Finding.Level.FAIL);
                return IntStream.range(0, 12)
                        .boxed()
                        .flatMap(round -> uids.unstable().names().stream().map(name -> name + uids.next(name)))
                        .toList();
            }
        });
        assertThat(values.stream().flatMap(List::stream))
                .hasSize(180)
                .doesNotHaveDuplicates()
                .contains("counter36");
    }

    @Test
    public void seriesGrowsPastItsZeros() {
        try (Uids uids = settings(
                        "type=serial",
                        "pattern={key}-{00+}",
                        "generators.order.type=serial",
                        "generators.order.pattern=ORD-{0000+}",
                        "generators.order.start=9999")
                .build()) {
            assertThat(uids.next("order", 2, "")).containsExactly("ORD-9999", "ORD-10000");
        }
    }

    @Test
    public void seriesKeepsKeysApart() {
        try (Uids uids = settings(
                        "type=serial",
                        "pattern={key}-{00+}",
                        "generators.order.type=serial",
                        "generators.order.pattern=ORD-{0000+}",
                        "generators.order.start=9999")
                .build()) {
            SerialGenerator shops = uids.serial("default");
            assertThat(Stream.of("bj", "BJ", "Bj", "bj", "b_", "bj-01").map(shops::next))
                    .containsExactly("bj-01", "BJ-01", "Bj-01", "bj-02", "b_-01", "bj-01-01");
        }
    }

    @Test
    public void seriesRecoversByHand() {
        try (Uids uids = settings(
                        "type=serial",
                        "pattern={key}-{00+}",
                        "generators.order.type=serial",
                        "generators.order.pattern=ORD-{0000+}",
                        "generators.order.start=9999")
                .build()) {
            SerialGenerator shops = uids.serial("default");
            assertThat(uids.next("order", 2, "")).containsExactly("ORD-9999", "ORD-10000");
            assertThat(Stream.of("bj", "BJ", "Bj", "bj", "b_", "bj-01").map(shops::next))
                    .containsExactly("bj-01", "BJ-01", "Bj-01", "bj-02", "b_-01", "bj-01-01");
            uids.recover("default");
            uids.recover("order", 20_000);
            assertThat(shops.parse(shops.next("bj")).number()).isBetween(10_003L, 40_000L);
            assertThat(uids.next("order")).isEqualTo("ORD-30001");
        }
    }

    @Test
    public void recoveryByHandClosesNumbersAndKeepsTheHolders() {
        Uids.Builder settings = settings();
        try (Uids uids = settings.build()) {
            assertThat(uids.recover("default")).contains("closed 480 worker numbers, and kept 1");
            assertThat(uids.workers("default").holders())
                    .filteredOn(WorkerReport.Holder::closed)
                    .hasSize(480);
            try (Uids next = settings.build()) {
                long first = uids.generator().decode(uids.generator().getUID()).worker();
                assertThat(next.generator().decode(next.generator().getUID()).worker())
                        .isEqualTo((first + 481) % 3840);
            }
        }
    }
}
