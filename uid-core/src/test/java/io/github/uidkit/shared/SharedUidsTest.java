package io.github.uidkit.shared;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.error.UidFatalException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SharedUidsTest {
    @Test
    void lastShareClosesTheGenerators() {
        Map<String, String> settings = Map.of("uid.type", "uuid");
        SharedUids first = SharedUids.acquire(settings);
        SharedUids second = SharedUids.acquire(settings);
        assertThat(second.uids()).isSameAs(first.uids());
        first.close();
        first.close();
        assertThat(second.uids().next("default")).hasSize(36);
        second.close();
        assertThatThrownBy(() -> second.uids().next("default")).isInstanceOf(UidFatalException.class);
    }

    @Test
    void tasksInTurnDoNotBeginAMemoryStoreAgain() {
        for (int task = 1; task <= 2; task++) {
            try (SharedUids share = SharedUids.acquire(Map.of("uid.type", "counter", "uid.store.url", "memory"))) {
                assertThat(share.uids().numbers("default").getUID()).isEqualTo(task);
            }
        }
    }
}
