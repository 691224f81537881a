package io.github.uidkit.internal.serial;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.counter.CounterRow;
import io.github.uidkit.internal.loop.Protocol;
import io.github.uidkit.internal.loop.StoreLoop;
import io.github.uidkit.internal.recovery.Recoverer;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.status.Finding;
import io.github.uidkit.store.AfterFailover;
import io.github.uidkit.store.Ledger;
import io.github.uidkit.store.SqlAccess;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;

/** A gap-free serial's work on the store's thread: it records the name, and watches the store. Callers take the numbers themselves. */
final class GapFreeKeeper extends SerialTask {
    private static final Protocol<GapFreeKeeper> PROTOCOL = new Protocol<>(
            GapFreeKeeper.class,
            arriving -> {
                arriving.each(keeper -> keeper.ledger.requireAvailable());
                NewSerials.admit(arriving, keeper -> keeper.rows);
            },
            fresh -> SerialRows.firstUse(fresh.flatMap(keeper -> List.of(keeper.rows))),
            all -> all.each(GapFreeKeeper::registered));

    final Ledger ledger;
    private final GapFreeRaise raise;

    GapFreeKeeper(Context context, SerialSettings settings, StoreLoop loop) {
        super(context, settings, loop, AfterFailover.TRUST);
        ledger = loop.isInMemory()
                ? new MemoryLedger(loop.store())
                : loop.store()
                        .sql()
                        .flatMap(SqlAccess::ledger)
                        .orElseThrow(() -> new UidSettingsException(context.name()
                                        .setting("gap-free")
                                + "=true takes each number in the caller's transaction, which "
                                + loop + " cannot share. Make the store the SQL database that holds the documents."));
        raise = new GapFreeRaise(rows, ledger);
    }

    private void registered() {
        ledger.locate();
        if (!context.startup().isOver()) {
            rows.readOrigin();
            if (!rows.applyRaisedStart(raise::step)) {
                wake();
                return;
            }
        }
        context.startup().succeed();
    }

    @Override
    void raiseSeries(Map<String, Long> nexts, LocalDateTime period) {
        ledger.locate();
        nexts.forEach((key, next) -> {
            rows.opening(key, period).ifPresent(ledger::open);
            ledger.raise(rows.series(key, period).where(), next);
        });
    }

    @Override
    protected Protocol<?> protocol() {
        return PROTOCOL;
    }

    @Override
    protected Recoverer recoverer() {
        return new SkipNothing(context);
    }

    @Override
    public void advance(String key, long next) {
        LocalDateTime period = rows.periodToAdvance(next);
        rows.opening(key, period).ifPresent(ledger::open);
        CounterRow row = rows.series(key, period);
        row.requireNext(ledger.raise(row.where(), next), next);
    }

    @Override
    protected List<Finding> examineRecord() {
        return List.of(Finding.ok(
                "damage", "It is gap-free, so a loss takes its numbers only together with their documents."));
    }
}
