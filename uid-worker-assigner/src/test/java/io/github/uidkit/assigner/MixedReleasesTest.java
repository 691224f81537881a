package io.github.uidkit.assigner;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.Uids;
import io.github.uidkit.servers.Lossy;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A process of the last release and a new one go through a failover together. */
class MixedReleasesTest {
    private static final List<String> TYPES = List.of("cached", "segment", "counter");

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB", "REDIS"})
    void eitherMayRecoverFirstAndTheOldReleaseGoesOnAlone(Lossy.Way way) throws Exception {

        List<String> ids = new ArrayList<>();
        try (Lossy store = way.start()) {
            Properties settings = store.settings(
                    "timeout=30s",
                    "generators.cached.type=cached",
                    "generators.segment.type=segment",
                    "generators.counter.type=counter");
            try (Released old = new Released(settings);
                    Uids uids = Uids.from(settings)) {
                Runnable fromOld = () -> TYPES.forEach(type -> ids.addAll(old.next(type, 20)));
                Runnable fromNew =
                        () -> TYPES.forEach(type -> uids.next(type, 20, "").forEach(id -> ids.add(type + id)));

                store.beginToLose();
                List<Runnable> both = way == Lossy.Way.MARIADB ? List.of(fromOld, fromNew) : List.of(fromNew, fromOld);
                both.forEach(Runnable::run);
                store.lose();
                IntStream.range(0, 10).forEach(round -> both.forEach(Runnable::run));
                assertThat(uids.status("counter").orElseThrow().recoveries())
                        .as("neither recovers from the other")
                        .isOne();
            }
            try (Released rolledBack = new Released(settings)) {
                TYPES.forEach(type -> ids.addAll(rolledBack.next(type, 20)));
            }
        }
        assertThat(ids).hasSize(23 * 60).doesNotHaveDuplicates();
    }
}
