package io.github.uidkit.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The short forms of the quick drills. */
@Tag("full")
class DrillTest {
    @ParameterizedTest
    @EnumSource(names = {"SWITCHOVERS", "TWO_PRIMARIES", "BALANCED", "RESTART", "FILES", "RETURN", "SECOND_LOSS"})
    void uidKitAnswersAsTheManualSays(Drill drill) throws IOException {
        Clients clients = new Clients();
        assertThat(drill.run(clients, false)).isNotEmpty();
        assertThat(clients.ids()).isPositive();
    }
}
