package io.github.uidkit.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Proxy;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The page's box neither denies nor confirms what the store cannot know. */
class LookupTest extends Served {
    @ParameterizedTest
    @CsvSource({"INV-{yyyy}-{0000}, ''", "Inv {000}, ''", "{key}/{yyyy}/{000}, BJ"})
    void serialIsFoundInLowerCaseAtTheEndOfASentence(String pattern, String key) {
        serve("type=serial", "zone=UTC", "pattern=" + pattern);
        String issued = uids.next("default", 1, key).get(0);
        assertThat(lookUp("'" + issued.toLowerCase(Locale.ROOT) + ".")).contains("generator<dd>default", "number<dd>1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"type=counter", "type=segment", "type=serial pattern=N{000}"})
    void storeThatWasSetBackDeniesNothing(String settings) {
        Address store = Kind.H2.fresh();
        serve(store, PLAIN, QUICK, settings.split(" "));
        String issued = uids.next("default", 5, "").get(3);
        store.sql("UPDATE uid_counter SET max_id = 1");
        assertThat(lookUp(issued)).contains("Not confirmed").doesNotContain("no ID of ours");
    }

    @Test
    void numberBelowACountersStartIsNotConfirmed() {
        serve("type=counter", "start=100");
        uids.next("default");
        assertThat(lookUp("99")).contains("Not confirmed", "below its start");
    }

    /** Unlike a counter's, a serial's first start is on record, so the store knows that it gave no lower number. */
    @ParameterizedTest
    @ValueSource(strings = {"N-{0000}", "INV{yyyy}-{0000}"})
    void numberBelowASerialsFirstStartIsDenied(String pattern) {
        serve("type=serial", "pattern=" + pattern, "zone=UTC", "start=100");
        assertThat(lookUp(uids.next("default").replace("-0100", "-0007")))
                .contains("No generator of this server has reserved it");
    }

    @Test
    void backfilledIdIsCreditedToTheBackfillAlone() {
        serve("layout=twitter", "generators.twin.layout=twitter");
        assertThat(lookUp(Long.toString(uids.backfill("twin").idAt(Instant.parse("2020-01-01T00:00:00Z")))))
                .containsOnlyOnce("class=\"candidate\"")
                .contains("made by<dd>a backfill", "default or twin")
                .doesNotContain("Any of these", "<dt>host");
    }

    @Test
    void fixedWorkerIsNotOfferedForAnIdThatTheStoreHasTraced(@TempDir Path state) {
        serve(
                "worker.range=7-7",
                "generators.f.worker.assigner=fixed",
                "generators.f.worker.id=3",
                "generators.f.worker.state-dir=" + state);
        assertThat(lookUp(uids.next("default")))
                .contains("generator<dd>default")
                .doesNotContain("generator<dd>f");
        assertThat(lookUp(uids.next("f"))).contains("generator<dd>f", "Not confirmed");
    }

    @Test
    @Tag("full")
    void manyGeneratorsOnADistantStoreAreAllAsked() throws IOException {
        Address store = Kind.H2.fresh();
        try (Proxy proxy = new Proxy(store.port())) {
            serve(
                    store.through(proxy.port()),
                    PLAIN,
                    QUICK,
                    IntStream.range(0, 60)
                            .mapToObj(i -> "generators.g" + i + ".worker.range=" + i + "-" + i)
                            .toArray(String[]::new));
            String id = uids.next("g59");
            proxy.delay(Duration.ofMillis(10));
            String page = lookUp(id);
            proxy.delay(Duration.ZERO);
            assertThat(page).contains("generator<dd>g59<dt>host").doesNotContain("Not confirmed");
        }
    }
}
