package io.github.uidkit.counter;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.internal.issue.AbstractGenerator;
import io.github.uidkit.internal.issue.Call;
import io.github.uidkit.sim.MemoryStore;
import io.github.uidkit.sim.Node;
import io.github.uidkit.sim.Scenario;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls that meet a store just as it comes back, with no later call to wake it for them. */
class EndOfOutageTest extends Scenario {
    private static final int COUNT = 50;

    /** The longest pause after a failed round, and a few slow answers. */
    private static final Duration LONGEST_RETRY = Duration.ofMillis(1500);

    private final MemoryStore second = new MemoryStore();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "type=counter",
                "type=counter increment=2 stores.1.url=memory:1",
                "type=counter increment=2 stores.1.url=memory:1 stores.2.url=memory:2",
                "type=segment step=1",
                "type=segment step=1 max-id=1000000",
                "type=serial pattern={000000}"
            })
    void everyCallIsServed(String settings) {
        for (int millis = 0; millis < 1500; millis += 40) {
            Node process = another();
            AbstractGenerator generator = Node.get(
                    process.start(
                            Map.of("memory", store, "memory:1", store, "memory:2", second)::get, settings.split(" ")),
                    "default");
            // A process that is young, or busier than ever, soon writes its use note, and that round would serve the
            // call.
            generator.call(10 * COUNT, "");
            pass(130);
            List.of(store, second).forEach(each -> each.always(MemoryStore.Fault.REFUSED));
            // This drops what a segment has in hand.
            generator.suspend();
            List<CompletableFuture<List<String>>> calls = new ArrayList<>();
            Runnable call = () -> calls.add(generator.callAsync(COUNT, "", Call::texts));
            call.run();
            pass(2);
            List.of(store, second).forEach(EndOfOutageTest::answerSlowly);
            world.after(millis * 1_000_000L, call);
            world.run(LONGEST_RETRY.plusMillis(millis));
            assertThat(calls)
                    .as("a call in the outage, and one %d ms after it", millis)
                    .hasSize(2)
                    .allSatisfy(each -> assertThat(each).isCompleted());
            assertThat(calls.get(1).join())
                    .doesNotContainAnyElementsOf(calls.get(0).join());
            process.kill();
        }
    }

    private static void answerSlowly(MemoryStore server) {
        server.faults = (caller, writes) -> {
            caller.pause(Duration.ofMillis(50), false);
            return MemoryStore.Fault.NONE;
        };
    }
}
