package io.github.uidkit.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.internal.admin.Operator;
import io.github.uidkit.internal.admin.WholeStores;
import io.github.uidkit.internal.engine.Engine;
import io.github.uidkit.internal.issue.AbstractGenerator;
import io.github.uidkit.sim.Node;
import io.github.uidkit.sim.Scenario;
import io.github.uidkit.status.Finding;
import io.github.uidkit.status.StoredName;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Listing, checking and recovering cover every name in the store. */
class WholeStoresTest extends Scenario {
    private static final String COUNTER = "generators.invoice.type=counter";

    private WholeStores operator(String... settings) {
        Node process = another();
        return new WholeStores(new Engine(Node.settings(settings), process, unused -> store.connect(process)));
    }

    @Test
    void defaultWithNoKeyOfItsOwnIsRecoveredAndChecked() {
        Node.get(node.start(store, COUNTER), "default");
        assertThat(operator(COUNTER).recoverAll())
                .satisfiesExactly(
                        line -> assertThat(line).contains("Recovered \"default\"", "closed 480"),
                        line -> assertThat(line).contains("Recovered \"invoice\""));
        assertThat(operator(COUNTER).check()).extracting(Finding::subject).contains("workers of \"default\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"recover", "trust", "stop"})
    void nameThatTheSettingsLackIsRecoveredByItsOwnProcess(String policy) {
        UidCounter theirs = Node.get(node.start(store, COUNTER, "store.after-failover=" + policy), "invoice");
        theirs.getUID();
        assertThat(operator().recoverAll()).singleElement().asString().contains("Marked \"invoice\"");
        assertThat(theirs.getUID()).isEqualTo(10_002);
        assertThat(theirs.getUID()).isEqualTo(10_003);
    }

    @Test
    void otherDatacentersAreRecoveredToo() {
        Function<Integer, String[]> in =
                id -> new String[] {"datacenter-bits=2", "worker-bits=10", "datacenter-id=" + id};
        UidGenerator far = node.generator(store, in.apply(1));
        another().generator(store, in.apply(0));
        operator(in.apply(0)).recoverAll();
        pass(25);
        assertThat(status(far).recoveries()).isOne();
    }

    @Test
    void storeThatKnowsNoNameIsNotRecovered() {
        assertThatThrownBy(operator(COUNTER)::recoverAll).hasMessageContaining("nothing to recover");
        assertThat(store.records).isEmpty();
    }

    @Test
    void nameThatCannotBeRecoveredStopsNoOther() {
        Node.get(node.start(store, COUNTER), "default");
        assertThatThrownBy(operator("layout=js-safe", COUNTER)::recoverAll)
                .isInstanceOf(UidFatalException.class)
                .hasMessageContainingAll("Not recovered: \"default\"", "Recovered \"invoice\"");
    }

    @Test
    void namesShowWhereEachSeriesStands() {
        Engine engine = node.start(
                store,
                COUNTER,
                "type=cached",
                "generators.shop.type=serial",
                "generators.shop.pattern={key}-{yyyyMMdd}-{00000}");
        AbstractGenerator shop = Node.get(engine, "shop");
        Node.<AbstractGenerator>get(engine, "invoice").call(41, "");
        shop.call(1, "yesterday");
        pass(86_400);
        shop.call(2, "BJ");
        new Operator(engine).recover(engine.settings().of("shop"), 0);
        assertThat(operator(COUNTER).storedNames())
                .extracting(StoredName::name, StoredName::type, StoredName::generator, StoredName::positions)
                .containsExactly(
                        tuple("default", "time-based", Optional.of("default"), List.of()),
                        tuple(
                                "invoice",
                                "counted",
                                Optional.of("invoice"),
                                List.of(new StoredName.Position(Optional.empty(), Optional.empty(), 42))),
                        tuple(
                                "shop",
                                "serial",
                                Optional.empty(),
                                List.of(new StoredName.Position(
                                        Optional.of(LocalDateTime.parse("2026-06-02T00:00")),
                                        Optional.of("BJ"),
                                        1003))));
        assertThat(shop.call(1, "BJ").texts()).containsExactly("BJ-20260602-01003");
    }

    @Test
    void laterPeriodHidesNoSeriesOfThePresentOne() {
        String[] settings = {"type=serial", "pattern={yyyy}{000}"};
        Engine first = node.start(store, settings);
        Node.<AbstractGenerator>get(first, "default").call(2, "");
        first.close();
        Node.<AbstractGenerator>get(another().at("2027-01-02T00:00:00Z").start(store, settings), "default")
                .call(1, "");
        assertThat(operator().storedNames().get(0).positions())
                .extracting(StoredName.Position::next)
                .containsExactly(3L, 2L);
    }
}
