package io.github.uidkit.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.layout.UidFormat;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Programs;
import io.github.uidkit.servers.Proxy;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The page's box, as someone on call uses it. */
class PageTest extends Served {
    @Test
    void idInAnyFormIsTracedToItsHost() {
        serve("layout=twitter", "zone=+08:00", "generators.n.type=counter");
        long id = uids.generator().getUID();
        for (String text : List.of("\u00A0" + id + " ", UidFormat.BASE32.format(id), UidFormat.BASE62.format(id))) {
            assertThat(lookUp(text))
                    .as(text)
                    .contains(
                            "generator<dd>default",
                            "process " + ProcessHandle.current().pid(),
                            "+08:00",
                            "worker, 10 bits")
                    .doesNotContain("role=\"alert\"");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"#\"",
                "'#',",
                "\u201C#\u201D",
                "=\"#\"",
                "#,",
                "'#",
                "#\"",
                "#.",
                "id=#",
                "# #",
                "{\"id\":#,\"qty\":12}"
            })
    void idIsPickedOutOfTheTextRoundIt(String pasted) {
        serve();
        assertThat(lookUp(pasted.replace("#", uids.next("default")))).contains("generator<dd>default");
    }

    @ParameterizedTest
    @ValueSource(strings = {"order-#", "#-#", "see order_id-# again"})
    void idIsFoundThoughTheTextHasTheFormOfASerial(String pasted) {
        serve("generators.no.type=serial", "generators.no.pattern={key}-{0000+}");
        assertThat(lookUp(pasted.replace("#", uids.next("default")))).contains("generator<dd>default");
        assertThat(lookUp(uids.next("no", 1, "K17").get(0) + ".pdf")).contains("generator<dd>no");
    }

    @Test
    void eachGeneratorThatReservedAValueIsShownWithItsHost() {
        serve("worker.range=7-7", "generators.twin.worker.range=7-7");
        assertThat(lookUp(uids.next("twin")))
                .containsSubsequence("Any of these 2", "<dd>default<dt>host", "<dd>twin<dt>host");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Application", "20261229-00001", "100001"})
    void valueThatNoCounterHasReachedIsNoIdOfOurs(String text) {
        serve("type=counter", "start=100000");
        assertThat(lookUp(uids.next("default"))).contains("generator<dd>default");
        assertThat(lookUp(text)).contains("no ID of ours").doesNotContain("<dd>");
    }

    @ParameterizedTest
    @CsvSource({"{key}/{yyyy}/{000}, BJ", "{key}/{000}, BJ", "N{000}, ''", "{yyyy}/{000}, ''"})
    void serialIsOursOnlyOnceItsSeriesHasReachedIt(String pattern, String key) {
        serve("type=serial", "zone=UTC", "pattern=" + pattern);
        String first = uids.next("default", 1, key).get(0);
        assertThat(lookUp(first)).contains("generator<dd>default", "number<dd>1");
        assertThat(lookUp(first.replaceFirst("1$", "2"))).contains("no ID of ours");
    }

    @Test
    void leafRowsThatHavePassedANumberAreListed() {
        serve(withLeafTable(Kind.H2.fresh(), "('low', 10, 10), ('high', 900, 10)"), LEAF, QUICK);
        assertThat(lookUp("500")).contains("<dd>leaf:high").doesNotContain("leaf:low");
    }

    @Test
    void uuidIsDecodedButNotClaimed() {
        serve("type=uuid");
        assertThat(lookUp(uids.next("default")))
                .contains("version<dd>7", "any program")
                .doesNotContain("generator<dd>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"00000019", "000 000 19"})
    void wrongCheckDigitIsNamed(String text) {
        serve("type=serial", "pattern={0000000}{luhn}", "generators.n.type=counter", "generators.n.start=1000");
        assertThat(lookUp(text)).contains("wrong check digit");
    }

    @ParameterizedTest
    @CsvSource({
        "1, too small",
        "154181560360603648, lost a digit",
        "9154181560360603648, in the future",
        "1.8E+17, spreadsheet",
        "nonsense, no ID of ours"
    })
    void valueThatCannotBeRightIsNeverShownWithConfidence(String text, String words) {
        serve("layout=twitter");
        assertThat(lookUp(text)).contains("role=\"alert\"", words).doesNotContain("<dd>");
    }

    @Test
    void silentStoreConfirmsNothing() throws IOException {
        Address store = Kind.H2.fresh();
        try (Proxy proxy = new Proxy(store.port())) {
            serve(store.through(proxy.port()), PLAIN, QUICK);
            String id = uids.next("default");
            proxy.set(Proxy.Mode.HANG);
            assertThat(lookUp(id))
                    .contains("Not confirmed", "generator<dd>default")
                    .doesNotContain("no ID of ours", "<dt>host");
            proxy.set(Proxy.Mode.PASS);
        }
    }

    @Test
    void idIsFoundInAWholeLineOfALog() {
        serve();
        String line =
                "2027-01-03T01:36:11.123Z  INFO 4711 --- [orders] [nio-8080-exec-1] c.e.shop.orders.web.OrderController :"
                        + " [4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7] Created an order for the customer, GET /orders/";
        assertThat(lookUp(line + uids.next("default") + ".json")).contains("generator<dd>default", "<dt>host");
    }

    @Test
    void longPasteIsPointedToTheCommand() {
        serve();
        assertThat(get("/").body()).contains("maxlength=\"450\"");
        assertThat(Stream.of(450, 5000).map(length -> lookUp("7".repeat(length))))
                .allMatch(body -> body.contains("uid parse"));
    }

    @Test
    void pageDoesNotReloadOverWhatIsTyped() {
        serve();
        assertThat(get("/").body()).doesNotContain("http-equiv").containsSubsequence("</header>", "<form>", "<main>");
    }

    @Test
    void pastedTextStaysText() {
        serve();
        assertThat(lookUp("\"><script>")).contains("&lt;script&gt;").doesNotContain("<script");
    }

    @Test
    void pageIssuesNothing() {
        serve(EVERY_TYPE);
        assertThat(get("/?id=1541815603606036480").body()).contains("<b>segment</b>");
        assertThat(uids.status()).allMatch(each -> each.issued() == 0);
    }

    @Test
    void zeroIsNoIdOfACounterThatBeganAtOne() {
        serve("type=counter");
        assertThat(lookUp("0")).contains("no ID of ours");
    }

    @Test
    void remedyIsShownAsCode() {
        Address store = Kind.H2.fresh();
        serve(store, PLAIN, QUICK, "type=counter");
        uids.next("default", 5, "");
        store.sql("UPDATE uid_counter SET max_id = 1");
        assertThatThrownBy(() -> uids.next("default")).hasMessageContaining("went back");
        assertThat(get("/").body()).contains("<code>uid recover").doesNotContain("&#96;");
    }

    @Test
    void defaultThatNobodyConfiguredIsLeftOutOfTheHeadline() throws IOException {
        Address store = Kind.H2.fresh();
        try (Proxy proxy = new Proxy(store.port())) {
            serve(store.through(proxy.port()), PLAIN, QUICK, "generators.invoice.type=counter");
            proxy.set(Proxy.Mode.REFUSE);
            Programs.until("the outage to show", () -> headline().contains("invoice"));
            assertThat(headline()).isEqualTo("Cannot issue: invoice.");
            proxy.set(Proxy.Mode.PASS);
        }
    }

    @Test
    void refusalLinksToTheLogin() {
        assertThat(StatusPage.refusal().body()).contains("<a href=\"?login\">");
    }
}
