package io.github.uidkit.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.github.uidkit.Uids;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Kinds;
import io.github.uidkit.servers.Programs;
import io.github.uidkit.servers.Proxy;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The page, the health check, the list of generators and the meters say whether a call would succeed now. */
class JudgementTest extends Served {
    private Proxy proxy;

    private Address behindProxy(Address store) throws IOException {
        proxy = new Proxy(store.port());
        return store.through(proxy.port());
    }

    @AfterEach
    @Override
    void stop() {
        if (proxy != null) {
            proxy.set(Proxy.Mode.PASS);
        }
        super.stop();
        assertThatCode(() -> {
                    if (proxy != null) {
                        proxy.close();
                    }
                })
                .doesNotThrowAnyException();
    }

    private void awaitHeadline(String words) {
        Programs.until("the page to say: " + words, () -> headline().contains(words));
    }

    /** H2 always draws a warning about its durability. */
    private void awaitNoTrouble() {
        Programs.until(
                "the page to show no trouble",
                () -> headline().matches("All is well.|IDs are being issued, but check the durability.*"));
    }

    private int health() {
        return get("/health").statusCode();
    }

    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL})
    void firstLoadAfterTheStoreStopsSaysSo(Kind kind) throws IOException {
        serve(
                behindProxy(kind.fresh()),
                PLAIN,
                QUICK,
                "type=cached",
                "generators.trace.type=uuid",
                "generators.zebra.type=counter");
        for (int outage = 0; outage < 3; outage++) {
            awaitNoTrouble();
            proxy.set(Proxy.Mode.REFUSE);
            assertThat(get("/").body())
                    .containsSubsequence(
                            "Cannot issue: zebra. Still issuing, but in trouble: default.</h1>",
                            "<b>zebra",
                            "Cannot issue",
                            "<b>default",
                            "Running on reserve, ",
                            " left",
                            "<b>trace");
            proxy.set(Proxy.Mode.PASS);
        }
    }

    @ParameterizedTest
    @CsvSource({"/v1/generators, '\"canIssue\":false'", "/metrics, 'uid_available{generator=\"default\"} 0'"})
    void firstCallOfAnyRouteSeesTheOutage(String path, String words) throws IOException {
        serve(behindProxy(Kind.H2.fresh()), PLAIN, QUICK, "type=counter");
        proxy.set(Proxy.Mode.REFUSE);
        assertThat(get(path).body()).contains(words);
        assertThat(health()).isEqualTo(503);
    }

    @Test
    void healthCheckFindsTheOutageByItself() throws IOException {
        serve(behindProxy(Kind.H2.fresh()), PLAIN, QUICK, "type=counter");
        Programs.until("health", () -> health() == 200);
        proxy.set(Proxy.Mode.REFUSE);
        // The second call is for a machine so busy that the first ran out of patience.
        assertThat(List.of(health(), health())).contains(503);
    }

    @Test
    void silentStoreIsReportedAsSuch() throws IOException {
        serve(behindProxy(Kind.H2.fresh()), PLAIN, QUICK, "type=counter", "timeout=60s");
        proxy.set(Proxy.Mode.HANG);
        assertThat(get("/").body()).contains("Cannot issue: default.", "No reply from");
        assertThat(health()).isEqualTo(503);
    }

    @Test
    void failedCheckIsNotShownOnceTheStoreIsBack() throws IOException {
        serve(behindProxy(Kind.H2.fresh()), PLAIN, QUICK, "type=counter");
        proxy.set(Proxy.Mode.REFUSE);
        Programs.until("the check to fail", () -> get("/").body().contains("<b>fail</b> login"));
        proxy.set(Proxy.Mode.PASS);
        Programs.until("health", () -> health() == 200);
        assertThat(get("/").body()).contains("checks passed").doesNotContain("<b>fail</b>", "Cannot issue");
    }

    @Test
    void manyViewersShareALook() throws IOException {
        serve(behindProxy(Kind.H2.fresh()), PLAIN, QUICK, "type=counter");
        get("/v1/generators");
        long before = proxy.replyBytes();
        get("/v1/generators");
        long forOne = proxy.replyBytes() - before;
        Stream.generate(() -> uids.askStores(Duration.ofSeconds(10)))
                .limit(100)
                .toList()
                .forEach(CompletableFuture::join);
        assertThat(proxy.replyBytes() - before).isLessThan(20 * forOne);
    }

    @Test
    void unusedDefaultIsShownDownButKeepsAServerWithAReserveHealthy() throws IOException {
        serve(behindProxy(Kind.H2.fresh()), PLAIN, QUICK, "generators.ring.type=cached");
        awaitNoTrouble();
        assertThat(get("/").body()).contains("starts on first use", "IDs last 6");
        proxy.set(Proxy.Mode.REFUSE);
        assertThat(headline()).startsWith("Still issuing, but in trouble: ring.");
        assertThat(get("/").body()).containsSubsequence("<b>default</b>", "Cannot issue");
        assertThat(health()).isEqualTo(200);
    }

    @Test
    void defaultWithNoStoreIsNotShownAsReady() {
        uids = Uids.builder().set("generators.trace.type", "uuid").build();
        server = new UidServer(uids, PLAIN, QUICK);
        assertThat(get("/").body()).containsSubsequence("has no store", "<b>default", "Not served");
        assertThat(health()).isEqualTo(200);
    }

    @Test
    void gapFreeSeriesIsNotShownAsIssuing() {
        serve(Kind.H2.fresh(), PLAIN, QUICK, "type=serial", "pattern={0+}", "gap-free=true");
        assertThat(get("/v1/generators").body()).contains("\"state\":\"not-served\",\"canIssue\":false");
    }

    @Test
    void serialThatWasUsedUpBeforeARestartCannotIssue() {
        Address store = Kind.H2.fresh();
        try (Uids earlier = Uids.from(store.settings("type=serial", "pattern=N{0}"))) {
            earlier.next("default", 9, "");
        }
        serve(store, PLAIN, QUICK, "type=serial", "pattern=N{0}");
        assertThat(headline()).isEqualTo("Cannot issue: default.");
        assertThat(health()).isEqualTo(503);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{key}-{0}", "{key}-{yyyy}-{0}"})
    void keyThatAnotherProcessUsedUpIsNamed(String pattern) {
        Address store = Kind.H2.fresh();
        serve(store, PLAIN, QUICK, "type=serial", "zone=UTC", "pattern=" + pattern);
        try (Uids other = Uids.from(store.settings("type=serial", "zone=UTC", "pattern=" + pattern))) {
            other.next("default", 8, "SH");
            other.next("default", 9, "Bj");
        }
        awaitHeadline("Still issuing, but in trouble: default.");
        assertThat(get("/").body()).contains("Calls fail for the key Bj.");
    }

    @Test
    void segmentThatHoldsTheLastIdsSaysHowMany() {
        serve("type=segment", "max-id=4");
        uids.next("default", 2, "");
        Programs.until("the last IDs to be reserved", () -> get("/").body().contains("Running on reserve, 2 IDs left"));
        assertThat(get("/").body()).contains("max-id");
    }

    @Test
    void steppedSetWithOneStoreDownIsNotOnReserve() throws IOException {
        Address first = behindProxy(Kind.H2.fresh());
        Address second = Kind.H2.fresh();
        Uids.Builder builder = Uids.builder().set("type", "segment").set("increment", "2");
        Map.of(1, first, 2, second)
                .forEach((offset, store) -> builder.set("stores." + offset + ".url", store.url())
                        .set("stores." + offset + ".user", store.user())
                        .set("stores." + offset + ".password", store.password()));
        uids = builder.build();
        server = new UidServer(uids, PLAIN, QUICK);
        proxy.set(Proxy.Mode.REFUSE);
        assertThat(get("/").body()).contains("Issuing, with a warning").doesNotContain("on reserve");
    }

    @Test
    void deadGeneratorStandsAboveEveryOneOnReserve() throws IOException {
        serve(
                behindProxy(Kind.H2.fresh()),
                PLAIN,
                QUICK,
                "type=counter",
                "generators.ring.type=cached",
                "generators.spent.type=counter",
                "generators.spent.max-id=1",
                "generators.spent.store.url=memory");
        uids.next("spent");
        proxy.set(Proxy.Mode.HANG);
        assertThat(get("/").body()).containsSubsequence("<b>default", "<b>spent", "<b>ring");
    }

    @Test
    void leafRowsAreShownBeforeAnyCall() {
        Address store = withLeafTable(Kind.H2.fresh(), "('order', 100, 10)");
        serve(store, LEAF, QUICK);
        awaitNoTrouble();
        assertThat(get("/").body()).containsSubsequence("<b>leaf:order", "starts on first use");
        assertThat(store.sql("SELECT max_id FROM leaf_alloc")).containsExactly("100");
    }

    @Test
    void mistypedLeafTableFailsTheHealthCheck() {
        serve(Kind.H2.fresh(), LEAF, QUICK);
        assertThat(get("/").body()).contains("Cannot issue: leaf:*.", "leaf_alloc is missing");
        assertThat(health()).isEqualTo(503);
    }

    private void restartOnAStoppedRow() {
        Address store = withLeafTable(Kind.H2.fresh(), "('big order', 100, 10)");
        serve(store, LEAF, QUICK);
        get("/api/segment/get/big%20order");
        store.sql("UPDATE leaf_alloc SET max_id = 5");
        Programs.until("the health check to fail", () -> health() == 503);
        super.stop();
        serve(store, LEAF, QUICK);
    }

    @Test
    void stoppedLeafRowShowsAfterARestartWithItsRemedy() {
        restartOnAStoppedRow();
        awaitHeadline("Cannot issue: leaf:big order.");
        assertThat(health()).isEqualTo(503);
        assertThat(get("/api/segment/get/big%20order").body())
                .contains("\"status\":500", "uid recover --leaf-table leaf_alloc --tag='big order' --largest-id N");
    }

    @Test
    void recoveredLeafRowIsHealthyWithoutACall() {
        restartOnAStoppedRow();
        assertThat(get("/api/segment/get/big%20order").statusCode()).isEqualTo(500);
        uids.unstable().leafTable("leaf_alloc").recover("big order", 9000);
        Programs.until("health", () -> health() == 200);
        assertThat(Long.parseLong(get("/api/segment/get/big%20order").body())).isGreaterThan(9000);
    }

    @Test
    @Tag("full")
    void unstartedRowsOfAReadOnlyDatabaseCannotIssue() {
        Address store = withLeafTable(Kind.POSTGRESQL.fresh(), "('pay', 1, 10)");
        store.sql("ALTER DATABASE " + store.sql("SELECT current_database()").get(0)
                + " SET default_transaction_read_only = on");
        serve(store, LEAF, QUICK, "generators.trace.type=uuid");
        awaitHeadline("Cannot issue: leaf:pay.");
    }

    @Test
    void callerIsToldOfAMistypedLeafTable() {
        serve(Kind.H2.fresh(), LEAF, QUICK);
        assertThat(get("/api/segment/get/pay").body())
                .contains("is missing from")
                .doesNotContain("Insert");
    }
}
