package io.github.uidkit.store.internal;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * What a name records of its last recovery. Its text is a stored format.
 *
 * @param token new with each recovery
 * @param incarnations digests of the latest few, the one last recovered on first
 * @param returns how many recoveries since {@code sinceMillis} were on an incarnation that had been seen before
 * @param users what recovery must know of the settings that processes have used
 * @param done false from when the plan is made until it has been carried out
 */
record RecoveryRecord(
        String token,
        List<String> incarnations,
        int returns,
        long sinceMillis,
        List<String> users,
        boolean done,
        String plan) {
    private static final int MOST_INCARNATIONS = 6;
    private static final int MOST_USERS = 24;

    /** Real failbacks are rare. So many in so short a time are servers that all take writes, and share them. */
    private static final int RETURNS_OF_A_CLUSTER = 8;

    private static final long RETURNS_WINDOW_MILLIS = 3_600_000;

    static RecoveryRecord first(String token, String incarnation) {
        return new RecoveryRecord(token, List.of(digest(incarnation)), 0, 0, List.of(), true, "");
    }

    static RecoveryRecord parse(String text) {
        String[] fields = text.split(";", 7);
        return new RecoveryRecord(
                fields[0],
                list(fields[1]),
                Integer.parseInt(fields[2]),
                Long.parseLong(fields[3]),
                list(fields[4]),
                fields[5].equals("done"),
                fields[6]);
    }

    String text() {
        return String.join(
                ";",
                token,
                String.join(",", incarnations),
                Integer.toString(returns),
                Long.toString(sinceMillis),
                String.join(",", users),
                done ? "done" : "planned",
                plan);
    }

    /** Whether a store with this incarnation has all that was written since the last recovery. */
    boolean covers(String incarnation) {
        return incarnations.subList(0, isCluster() ? incarnations.size() : 1).contains(digest(incarnation));
    }

    /** Whether it was made where no incarnation could be read. */
    boolean isBlind() {
        return covers("");
    }

    boolean isCluster() {
        return returns >= RETURNS_OF_A_CLUSTER;
    }

    /** The record of a recovery that is about to be carried out. */
    RecoveryRecord planned(String newToken, String incarnation, long nowMillis, String newPlan) {
        String digest = digest(incarnation);
        boolean counting = isCluster() || Math.abs(nowMillis - sinceMillis) < RETURNS_WINDOW_MILLIS;
        return new RecoveryRecord(
                newToken,
                latest(digest, incarnations, MOST_INCARNATIONS),
                (counting ? returns : 0) + (incarnations.indexOf(digest) > 0 ? 1 : 0),
                counting ? sinceMillis : nowMillis,
                users,
                false,
                newPlan);
    }

    RecoveryRecord finished() {
        return new RecoveryRecord(token, incarnations, returns, sinceMillis, users, true, plan);
    }

    RecoveryRecord on(String incarnation) {
        return new RecoveryRecord(token, List.of(digest(incarnation)), 0, 0, users, done, plan);
    }

    RecoveryRecord with(String user) {
        return users.contains(user)
                ? this
                : new RecoveryRecord(
                        token, incarnations, returns, sinceMillis, latest(user, users, MOST_USERS), done, plan);
    }

    private static List<String> latest(String newest, List<String> earlier, int most) {
        return Stream.concat(Stream.of(newest), earlier.stream())
                .distinct()
                .limit(most)
                .toList();
    }

    private static List<String> list(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split(","));
    }

    private static String digest(String incarnation) {
        return Long.toHexString(UUID.nameUUIDFromBytes(incarnation.getBytes(StandardCharsets.UTF_8))
                .getLeastSignificantBits());
    }
}
