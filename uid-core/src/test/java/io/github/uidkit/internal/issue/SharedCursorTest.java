package io.github.uidkit.internal.issue;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.Uids;
import io.github.uidkit.generator.UidCursor;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A cursor is meant for one thread. Sharing one may be slow, but must not be wrong. */
class SharedCursorTest {
    private static final int EACH = 300_000;

    @ParameterizedTest
    @ValueSource(strings = {"cached", "segment"})
    void threadsThatShareACursorRepeatNoIdOfAnyCaller(String type) {
        try (Uids uids = Uids.builder().storeUrl("memory").set("type", type).build();
                UidCursor cursor = uids.unstable().numbers("default").cursor()) {
            List<CompletableFuture<long[]>> callers = Stream.<LongSupplier>of(
                            cursor::next, cursor::next, uids.unstable().numbers("default")::getUID)
                    .map(source -> CompletableFuture.supplyAsync(
                            () -> LongStream.generate(source).limit(EACH).toArray(), task -> new Thread(task).start()))
                    .toList();
            assertThat(callers.stream()
                            .flatMapToLong(ids -> LongStream.of(ids.join()))
                            .distinct()
                            .count())
                    .isEqualTo(3 * EACH);
        }
    }
}
