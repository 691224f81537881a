package io.github.uidkit.sim;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Draws one store's failovers, backups and restores. It holds none back for being too bad, but has {@link Limits} judge each. */
final class Losses {
    /** How many more times the store may lose writes in this storm. */
    int left;

    private final MemoryStore store;
    private final Limits limits;
    private final SplittableRandom random;
    private final List<MemoryStore.Copy> backups = new ArrayList<>();

    /** One loss in this many puts back a backup of any age, where the others promote the replica. */
    private final int backupOdds;

    Losses(MemoryStore store, Limits limits, SplittableRandom random) {
        this.store = store;
        this.limits = limits;
        this.random = random;
        backupOdds = pick(3, 10, Integer.MAX_VALUE, Integer.MAX_VALUE);
    }

    void takeBackup() {
        backups.add(store.copy());
    }

    /** Restarts the server, takes a backup, lets the replica fall behind, or loses writes. */
    void strike() {
        int draw = random.nextInt(12);
        if (draw == 0) {
            store.restart();
        } else if (draw == 1) {
            takeBackup();
        } else if (store.replica() == null || left <= 0 || draw < 8) {
            store.cutReplication();
        } else if (random.nextInt(backupOdds) == 0) {
            restoreBackup();
        } else {
            left--;
            limits.judge(store.replica(), Limits.Sign.NEW_SERVER);
            store.failOver();
            if (random.nextBoolean()) {
                // The new primary has no replica yet, so the recovery that follows is not durable.
                store.cutReplication();
            }
        }
    }

    /** Mostly a recent backup is put back, which may have been put back before. */
    void restoreBackup() {

        if (backups.isEmpty()) {
            return;
        }
        left--;
        MemoryStore.Copy backup = backups.get(Math.max(0, backups.size() - pick(1, 1, 1, 2, 3, backups.size())));
        Limits.Sign sign = pick(
                Limits.Sign.NEW_SERVER,
                Limits.Sign.NEW_SERVER,
                Limits.Sign.NEW_SERVER,
                Limits.Sign.RESTART,
                Limits.Sign.RESTART,
                Limits.Sign.RESTART,
                Limits.Sign.NONE);
        limits.judge(backup, sign);
        switch (sign) {
            case NEW_SERVER -> store.load(backup);
            case RESTART -> {
                store.putBack(backup);
                store.restart();
            }
            default -> store.putBack(backup);
        }
        store.cutReplication();
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
