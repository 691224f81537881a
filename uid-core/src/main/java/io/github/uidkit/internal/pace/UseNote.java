package io.github.uidkit.internal.pace;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a store keeps of a counting name's use. Every running process rewrites it about once a minute, so the note in a backup tells
 * how old that backup is, whether processes were running when it was made, and how fast the name was used until then.
 *
 * <p>Its text is a stored format: {@code VERSION;RECOVERY;HOST-MILLIS;STORE-MILLIS;REACHED;LONGEST-SERIES;PACE;WRITERS;SERVER}. A reader
 * passes over any further fields.
 *
 * @param version grows with each write
 * @param recoveryId the recovery under which it was last written
 * @param written when that was
 * @param reached a value that the name's row has had since that recovery; 0 if none is known, or if it has many rows
 * @param longestSeries the most numbers that one key or period of a serial has given; otherwise 0
 * @param writers the processes that have not closed, the one that wrote last first
 * @param server a digest of the incarnation on which it was last written
 */
public record UseNote(
        long version,
        String recoveryId,
        Moment written,
        long reached,
        long longestSeries,
        Pace pace,
        List<Writer> writers,
        String server) {
    /** What follows a name in the key of its note. */
    public static final String KEY = "#use";

    /** A process that has not written for this long is no longer running, or the note is an old copy. */
    public static final Duration SILENCE = Duration.ofMinutes(3);

    /** A record holds 1,000 characters. */
    private static final int MOST_WRITERS = 32;

    /** Stands for the writers that did not fit. None of those can take it out when closing, so it stays until it falls silent. */
    private static final String OTHERS = "*";

    /** A running process, and how long before the note's time it last wrote. */
    public record Writer(String id, long silentMillis) {}

    /**
     * What one process tells the note.
     *
     * @param writerId a random text of the process
     * @param closing whether the process will reserve nothing more
     * @param sinceLastMillis the time since its last report was accepted
     * @param remembered the pace that it last saw, whose peaks the store may have lost since
     */
    public record Report(
            String writerId,
            boolean closing,
            String recoveryId,
            Moment now,
            long reached,
            UseTally tally,
            long sinceLastMillis,
            Pace remembered,
            String server) {}

    /** The note of a name that has none yet. */
    public static UseNote first(Moment now) {
        return new UseNote(0, "", now, 0, 0, Pace.NONE, List.of(), "");
    }

    /** The note as it stands after a report. */
    public UseNote with(Report report) {
        long elapsed = report.now.millisSince(written);
        List<Writer> running = new ArrayList<>();
        if (!report.closing) {
            running.add(new Writer(report.writerId, 0));
        }
        writers.stream()
                .filter(writer -> !writer.id.equals(report.writerId))
                .map(writer -> new Writer(writer.id, writer.silentMillis + elapsed))
                .filter(writer -> writer.silentMillis < SILENCE.toMillis())
                .forEach(running::add);
        if (running.size() > MOST_WRITERS) {
            List<Writer> surplus = running.subList(MOST_WRITERS - 1, running.size());
            Writer others = new Writer(OTHERS, surplus.get(0).silentMillis);
            surplus.clear();
            running.add(others);
        }
        return new UseNote(
                version + 1,
                report.recoveryId,
                report.now.notBefore(written),
                Math.max(report.reached, reachedSince(report.recoveryId)),
                Math.max(longestSeries, report.tally.longestSeries()),
                pace.after(elapsed, report.tally.toReport(report.sinceLastMillis))
                        .withPeaksOf(report.remembered),
                running,
                report.server);
    }

    /** A value that the row has had since a recovery; 0 if the note is from before that. */
    public long reachedSince(String recovery) {
        return recoveryId.equals(recovery) ? reached : 0;
    }

    /** Whether every process that used the name has closed. */
    public boolean isClosed() {
        return writers.isEmpty();
    }

    /** The note for a copy of the store in which no process has run yet. */
    public UseNote closed() {
        return new UseNote(version, recoveryId, written, reached, longestSeries, pace, List.of(), server);
    }

    public String text() {
        return String.join(
                ";",
                Long.toString(version),
                recoveryId,
                Long.toString(written.hostMillis()),
                Long.toString(written.storeMillis()),
                Long.toString(reached),
                Long.toString(longestSeries),
                pace.text(),
                writers.stream()
                        .map(writer -> writer.id + "/" + writer.silentMillis)
                        .collect(Collectors.joining(" ")),
                server);
    }

    public static UseNote parse(String text) {
        String[] fields = text.split(";", -1);
        return new UseNote(
                Long.parseLong(fields[0]),
                fields[1],
                new Moment(Long.parseLong(fields[2]), Long.parseLong(fields[3])),
                Long.parseLong(fields[4]),
                Long.parseLong(fields[5]),
                Pace.parse(fields[6]),
                Stream.of(fields[7].split(" "))
                        .filter(word -> !word.isEmpty())
                        .map(word -> word.split("/", 2))
                        .map(parts -> new Writer(parts[0], Long.parseLong(parts[1])))
                        .toList(),
                fields[8]);
    }
}
