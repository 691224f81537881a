package io.github.uidkit.assigner.plain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.Uids;
import io.github.uidkit.servers.Firebird;
import io.github.uidkit.testkit.GeneratorContract;
import io.github.uidkit.testkit.StoreContract;
import java.util.Properties;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The plain store on a real server, of a product that UidKit knows nothing of. */
@Tag("full")
class FirebirdTest {
    private static final String TRUST = "store.after-failover=trust";
    private static final Firebird SERVER = new Firebird();

    @BeforeAll
    static void start() {
        SERVER.start();
    }

    @AfterAll
    static void stop() {
        SERVER.close();
    }

    @Nested
    class Store extends StoreContract {
        @Override
        protected Properties emptyStore() {
            return SERVER.fresh().settings(TRUST);
        }
    }

    @Nested
    class Generators extends GeneratorContract {
        @Override
        protected Properties emptyStore() {
            return SERVER.fresh().settings(TRUST);
        }
    }

    @Test
    void itMustBeTrusted() {
        assertThatThrownBy(() -> Uids.from(SERVER.fresh().settings())).hasMessageContaining(TRUST);
    }

    @Test
    void counterGoesOnAfterTheServerIsKilled() {
        try (Uids uids = Uids.from(SERVER.fresh().settings("type=counter", TRUST))) {
            uids.next("default", 5, "");
            SERVER.kill();
            SERVER.start();
            assertThat(uids.next("default")).isEqualTo("6");
        }
    }

    @Test
    void disposableWorkerGetsANumber() {
        try (Uids uids = Uids.from(SERVER.fresh().settings("worker.assigner=disposable", TRUST))) {
            assertThat(uids.generator().decode(uids.generator().getUID()).worker())
                    .isOne();
        }
    }
}
