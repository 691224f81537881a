package io.github.uidkit.shared;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.error.UidFatalException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
                assertThat(share.uids().unstable().numbers("default").getUID()).isEqualTo(task);
            }
        }
    }

    @Test
    void newShareWaitsUntilTheLastHasClosed(@TempDir Path directory) {
        Map<String, String> fixed = Map.of(
                "uid.worker.assigner",
                "fixed",
                "uid.worker.id",
                "1",
                "uid.worker.state-dir",
                directory.toString(),
                "uid.layout",
                "twitter",
                "uid.max-ahead",
                "0s");
        List<Long> ids = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            SharedUids share = SharedUids.acquire(fixed);
            ids.add(share.uids().generator().getUID());
            Thread closer = new Thread(share::close);
            closer.start();
            while (closer.getState() == Thread.State.RUNNABLE) {
                Thread.onSpinWait();
            }
        }
        SharedUids.acquire(fixed).close();
        assertThat(ids).doesNotHaveDuplicates();
    }
}
