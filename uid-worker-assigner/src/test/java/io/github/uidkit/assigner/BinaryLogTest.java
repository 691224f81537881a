package io.github.uidkit.assigner;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.Uids;
import io.github.uidkit.servers.Lossy;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A MariaDB replica gets every addition, though a write that checks its own fence would do nothing if it ran there. */
@Tag("full")
class BinaryLogTest {
    @Test
    void replicaFollowsACounterUnderEveryFormat() {
        try (Lossy pair = Lossy.Way.MARIADB.start()) {
            // A logged row would cover up what the replica had missed before, so that format comes first.
            for (String format : List.of("ROW", "MIXED", "STATEMENT")) {
                pair.address().sql("SET GLOBAL binlog_format = '" + format + "'");
                try (Uids uids = Uids.from(pair.settings("type=counter"))) {
                    uids.counter("default").getUID();
                    uids.counter("default").getUIDs(new long[9]);
                }
            }
            pair.beginToLose();
            pair.lose();
            assertThat(pair.address().sql("SELECT max_id FROM uid_counter")).containsExactly("31");
        }
    }
}
