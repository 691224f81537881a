package io.github.uidkit.assigner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.uidkit.Uids;
import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Kinds;
import io.github.uidkit.servers.Proxy;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Clock;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Real servers behind a proxy that fails. The limit on each test stands for "does not hang"; it measures no speed. */
@ParameterizedClass
@Kinds({Kind.POSTGRESQL, Kind.MARIADB, Kind.REDIS, Kind.ZOOKEEPER})
@Timeout(60)
class OutageTest {
    private final Kind kind;
    private Address address;

    @AutoClose
    private Proxy proxy;

    OutageTest(Kind kind) {
        this.kind = kind;
    }

    @BeforeEach
    void throughProxy() throws IOException {
        Address direct = kind.fresh();
        proxy = new Proxy(direct.port());
        address = direct.through(proxy.port());
    }

    @ParameterizedTest
    @EnumSource(names = {"HANG", "REFUSE"})
    void startNamesTheStoreThatFailsAndNoPassword(Proxy.Mode mode) {
        proxy.set(mode);
        Throwable thrown = catchThrowable(() -> Uids.from(address.settings("timeout=1s")));
        assertThat(thrown)
                .isInstanceOf(UidUnavailableException.class)
                .hasMessageContaining("127.0.0.1:" + proxy.port());
        assertThat(trace(thrown)).doesNotContain(address.password());
    }

    @Test
    void wrongPasswordIsASettingsFaultThatDoesNotShowIt() {
        Uids.from(address.settings()).close();
        Throwable thrown = catchThrowable(() -> Uids.from(address.settings("store.password=hunter2")));
        assertThat(thrown).isInstanceOf(UidSettingsException.class).hasMessageContaining("uid.store.password");
        assertThat(trace(thrown)).doesNotContain("hunter2");
    }

    @ParameterizedTest
    @EnumSource(names = {"HANG", "DROP_REPLIES"})
    void counterFailsInTimeAndRecoversWithoutARepeat(Proxy.Mode mode) throws InterruptedException {
        try (Uids uids = Uids.from(address.settings("type=counter", "timeout=2s"))) {
            UidCounter counter = uids.counter("default");
            assertThat(counter.getUID()).isOne();
            proxy.set(mode);
            assertThatThrownBy(counter::getUID)
                    .isInstanceOf(UidUnavailableException.class)
                    .hasMessageContaining("No ID within 2s");
            assertThat(uids.status().get(0).failedStoreCalls()).isPositive();
            proxy.set(Proxy.Mode.PASS);
            long next = 0;
            while (next == 0) {
                try {
                    next = counter.getUID();
                } catch (UidUnavailableException stillDown) {
                    assertThat(stillDown).hasMessageContaining("No ID");
                }
            }
            assertThat(next).isGreaterThan(1);
            // A client that failed may still be closing.
            for (int look = 0; look < 200 && proxy.connections() > 1; look++) {
                Thread.sleep(50);
            }
            assertThat(proxy.connections()).as("no connection leaked").isOne();
        }
    }

    @Test
    void closeEndsOnAHungStore() {
        Uids uids = Uids.from(address.settings("timeout=4s"));
        UidGenerator generator = uids.generator();
        proxy.set(Proxy.Mode.HANG);
        assertThat(generator.getUID()).isPositive();
        uids.close();
        assertThatThrownBy(generator::getUID).isInstanceOf(UidFatalException.class);
    }

    private static String trace(Throwable thrown) {
        StringWriter text = new StringWriter();
        thrown.printStackTrace(new PrintWriter(text));
        return text.toString();
    }

    @Test
    void claimDoesNotFetchEveryRow() {
        long first;
        try (Uids uids = Uids.from(address.settings("timeout=30s", "worker.lease=1m"))) {
            first = uids.generator().decode(uids.generator().getUID()).worker();
        }
        long withOneRow = bytesOfAStart(Duration.ofHours(1), first);
        try (Uids uids = Uids.from(address.settings("timeout=30s", "worker.lease=1m"))) {
            uids.recover("default");
        }
        assertThat(bytesOfAStart(Duration.ofHours(3), first) - withOneRow)
                .as("more bytes, with 481 rows")
                .isLessThan(481 * 20);
    }

    private long bytesOfAStart(Duration later, long worker) {
        long before = proxy.replyBytes();
        try (Uids uids = Uids.builder()
                .properties(address.settings("timeout=30s", "worker.lease=1m"))
                .clock(Clock.offset(Clock.systemUTC(), later))
                .build()) {
            assertThat(uids.generator().decode(uids.generator().getUID()).worker())
                    .isEqualTo(worker);
            return proxy.replyBytes() - before;
        }
    }
}
