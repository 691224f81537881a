package io.github.uidkit.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.servers.Backup;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** Short forms of the runs of {@code bin/bench}, with the options that the command takes. */
@Tag("full")
class FaultRunsTest {
    @Test
    void postgresqlServesThroughKilledProcessesAndDroppedReplies() throws IOException {
        assertNothingBreaks(new FaultRun(), "--store", "postgresql", "--fault", "kill,drop");
    }

    @Test
    void clockThatJumpsRepeatsNoIdOnMariaDb() throws IOException {
        assertNothingBreaks(new FaultRun(), "--store", "mariadb", "--fault", "clock");
    }

    @Test
    void restartOfRedisRepeatsNoId() throws IOException {
        assertNothingBreaks(new FaultRun(), "--store", "redis", "--fault", "restart");
    }

    @Test
    void pausedProcessRepeatsNoIdOnZooKeeper() throws IOException {
        assertNothingBreaks(new FaultRun(), "--store", "zookeeper", "--fault", "pause");
    }

    @Test
    void processesOfOtherWidthsRepeatNoIdOnTheEmbeddedStore() throws IOException {
        assertNothingBreaks(new FaultRun(), "--store", "embedded", "--fault", "widths");
    }

    @Test
    void sentinelFailoverThatLosesWritesRepeatsNoId() throws IOException {
        assertNothingBreaks(new FaultRun(), "--loss", "sentinel");
    }

    @ParameterizedTest
    @ValueSource(strings = {"dump", "mariadb_dump", "mongodb_dump"})
    void dumpThatIsRestoredUnderLoadRepeatsNoId(String way) throws IOException {
        assertNothingBreaks(new FaultRun(), "--loss", way);
    }

    @ParameterizedTest
    @EnumSource
    void dayOldBackupRepeatsNoNumber(Backup backup) throws IOException {
        assertNothingBreaks(new FaultRun(), "--backup", backup.name());
    }

    @Test
    void killedServerOrStoreRepeatsNoIdOfTheService() throws IOException {
        assertNothingBreaks(new ServiceFaultRun());
    }

    @Test
    void killedWriterNeverSetsTheEmbeddedStoreBack() throws IOException {
        assertNothingBreaks(new KillRun(), "--count", "6");
    }

    @Test
    void outageOfTheStoreFailsNoCall() throws IOException {
        assertNothingBreaks(new OutageRun(), "--seconds", "1.5");
    }

    @Test
    void instancesThatWidenRepeatNoId() throws IOException {
        assertNothingBreaks(new SoakRun(), "--seconds", "1");
    }

    @Test
    void openingManyTimesLeaksNothing() throws IOException {
        assertNothingBreaks(new LeakRun(), "--count", "10");
    }

    private static void assertNothingBreaks(CheckedRun run, String... options) throws IOException {
        new CommandLine(run).setCaseInsensitiveEnumValuesAllowed(true).parseArgs(options);
        assertThat(run.whatBroke()).as("what broke").isEmpty();
    }

    @Test
    void backfillThatIsKilledRepeatsNoId() throws IOException {
        assertNothingBreaks(new BackfillRun(), "--rows", "2000000");
    }

    @Test
    void moveThatIsKilledLosesNoKey() throws IOException {
        assertNothingBreaks(new MoveRun(), "--keys", "2500", "--stores", "redis,postgresql");
    }

    @Test
    void timedMovesKeepEveryKey() throws IOException {
        assertNothingBreaks(new MoveSpeedRun(), "--keys", "1500", "--stores", "redis,embedded,postgresql");
    }
}
