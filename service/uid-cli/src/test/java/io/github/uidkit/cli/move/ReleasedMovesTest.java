package io.github.uidkit.cli.move;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.Uids;
import io.github.uidkit.assigner.Release;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Kinds;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;

/** The command takes up the moves that 0.4.0 left. */
class ReleasedMovesTest {
    private static final Path DATA = Path.of("..", "..", "uid-worker-assigner");

    @ParameterizedTest
    @Kinds({Kind.ZOOKEEPER, Kind.POSTGRESQL, Kind.REDIS})
    void secondRunFinishesAMoveThatWasCutOff(Kind from) throws Exception {
        Release source = Release.sideOfMove(DATA, "moving", from);
        Release target = Release.sideOfMove(DATA, "moving", Release.MOVED_TO.get(from));
        source.assertRefusesForAMove();
        target.assertRefusesForAMove();

        Mover.move(source.forMove(), target.forMove(), (doing, items) -> {});

        source.assertRefusesForAMove();
        target.assertAllGoOn("4", "BJ-2027-0004");
    }

    @ParameterizedTest
    @Kinds({Kind.ZOOKEEPER, Kind.POSTGRESQL, Kind.REDIS})
    void moveThatWasCutOffCanBeAborted(Kind from) throws Exception {
        Release source = Release.sideOfMove(DATA, "moving", from);
        Release target = Release.sideOfMove(DATA, "moving", Release.MOVED_TO.get(from));

        Mover.abort(source.forMove(), target.forMove(), (doing, items) -> {});

        target.assertRefusesForAMove();
        try (Uids uids = source.settings().build()) {
            assertThat(uids.counter("counter").getUID()).isGreaterThanOrEqualTo(4);
        }
    }

    @ParameterizedTest
    @Kinds({Kind.ZOOKEEPER, Kind.POSTGRESQL, Kind.REDIS})
    void secondRunOfAFinishedMoveSetsNothingBack(Kind from) throws Exception {
        Release source = Release.sideOfMove(DATA, "moved", from);
        Release target = Release.sideOfMove(DATA, "moved", Release.MOVED_TO.get(from));
        try (Uids uids = target.settings().build()) {
            long given = uids.counter("counter").getUID();
            Mover.move(source.forMove(), target.forMove(), (doing, items) -> {});
            assertThat(uids.counter("counter").getUID()).isEqualTo(given + 1);
        }
    }
}
