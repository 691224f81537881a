package io.github.uidkit.mongodb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import io.github.uidkit.Uids;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Lossy;
import io.github.uidkit.servers.Mongo;
import io.github.uidkit.servers.Programs;
import io.github.uidkit.status.Finding;
import io.github.uidkit.testkit.GeneratorContract;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import org.bson.Document;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every type on a single server, and what only MongoDB has. */
@Tag("full")
class MongoGeneratorsTest extends GeneratorContract {
    @Override
    protected Properties emptyStore() {
        return Kind.MONGODB.fresh().settings();
    }

    @ParameterizedTest
    @CsvSource({"MONGODB_ELECTION, 3, 3", "MONGODB_DUMP, 10003, 40000"})
    void electionLeavesNoGapAndARestoreIsRecoveredFrom(Lossy.Way way, long least, long most) {
        try (Lossy set = way.start();
                Uids uids = Uids.from(set.settings("type=counter", "timeout=60s"))) {
            assertThat(uids.check()).allMatch(finding -> finding.level() == Finding.Level.OK);
            uids.next("default");
            set.beginToLose();
            uids.next("default");
            set.lose();
            assertThat(uids.counter("default").getUID()).isBetween(least, most);
        }
    }

    @Test
    void ordinaryUserIsServedAndAWrongLoginIsNamed() {
        try (Mongo server = new Mongo("--auth")) {
            server.start();
            server.run("admin", "{createUser: 'dba', pwd: 'dba', roles: ['root']}");
            Address store = new Address(server.fresh().url() + "?authSource=admin", "app", "Hunt3rTwo");
            try (MongoClient dba = MongoClients.create(store.url().replace("//", "//dba:dba@"))) {
                dba.getDatabase("admin")
                        .runCommand(Document.parse(
                                "{createUser: 'app', pwd: 'Hunt3rTwo', roles: [{role: 'readWrite', db: 'store1'}]}"));
            }
            try (Uids uids = Uids.from(store.settings("type=counter"))) {
                assertThat(uids.next("default")).isEqualTo("1");
                assertThat(uids.check()).allMatch(finding -> finding.level() == Finding.Level.OK);
            }
            for (String wrong : List.of(
                    "store.password=Hunt3rOne",
                    "store.user=",
                    "store.url=mongodb://app:Hunt3r@Two@127.0.0.1:1/a",
                    "store.url=mongodb://127.0.0.1:1")) {
                assertThatThrownBy(() -> Uids.from(store.settings(wrong)))
                        .isInstanceOf(UidSettingsException.class)
                        .hasMessageContaining("uid.store.password")
                        .hasMessageNotContaining("Hunt3r");
            }
        }
    }

    /** These are the steps of {@code mongorestore --drop}, with a call between the drop and the inserts. */
    @Test
    void callDuringARestoreCreatesNothingThatTheDumpWouldPassOver() {
        try (Mongo server = new Mongo()) {
            server.start();
            try (Uids uids = Uids.from(server.fresh().settings("type=counter", "timeout=30s"))) {
                uids.advance("default", "", 50_000_000);
                server.run("store1", "{aggregate: 'uid', pipeline: [{$out: 'dump'}], cursor: {}}");
                server.run("store1", "{drop: 'uid'}");
                CompletableFuture<Long> call = uids.counter("default").getUIDAsync();
                Programs.until(
                        "the call to be held",
                        () -> uids.unstable()
                                .status("default")
                                .orElseThrow()
                                .problem()
                                .isPresent());
                server.run(
                        "store1",
                        "{aggregate: 'dump', pipeline: [{$merge: {into: 'uid', whenMatched: 'keepExisting'}}], cursor: {}}");
                assertThat(call.join()).isBetween(50_010_000L, 50_100_000L);
            }
        }
    }
}
