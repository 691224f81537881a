package io.github.uidkit.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.Uids;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.layout.UidFormat;
import io.github.uidkit.layout.UidParts;
import io.hypersistence.tsid.TSID;
import org.junit.jupiter.api.Test;

/** The preset {@code tsid}, beside the library itself. */
class TsidTest {
    @Test
    void itsIdsReadAsOurs() {
        for (int node = 0; node < 1024; node += 31) {
            TSID theirs = TSID.Factory.builder().withNode(node).build().generate();
            UidParts parts = Layout.TSID.decode(UidFormat.BASE32.parse(theirs.toString()));
            assertThat(parts).isEqualTo(new UidParts(theirs.getInstant(), 0, node, theirs.toLong() & 4095));
        }
    }

    @Test
    void ourIdsReadAsIts() {
        try (Uids uids = Uids.builder().storeUrl("memory").set("layout", "tsid").build()) {
            for (int i = 0; i < 10_000; i++) {
                long id = uids.generator().getUID();
                assertThat(TSID.from(id).toString()).isEqualTo(UidFormat.BASE32.format(id));
                assertThat(TSID.from(id).getInstant())
                        .isEqualTo(uids.generator().decode(id).time());
            }
        }
    }
}
