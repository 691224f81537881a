package io.github.uidkit.counter.internal;

import io.github.uidkit.call.Call;
import io.github.uidkit.call.Running;
import io.github.uidkit.counter.SerialGenerator;
import io.github.uidkit.counter.SerialParts;
import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.lifecycle.Context;
import io.github.uidkit.status.Finding;
import io.github.uidkit.status.GeneratorStatus;
import io.github.uidkit.store.AfterFailover;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.Ledger;
import io.github.uidkit.store.internal.Loss;
import io.github.uidkit.store.internal.Protocol;
import io.github.uidkit.store.internal.StoreLoop;
import io.github.uidkit.store.internal.Task;
import java.sql.Connection;
import java.time.LocalDateTime;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.LongAdder;

/**
 * A serial whose numbers are taken through the store's {@link Ledger}, in the caller's transaction. A failover loses a
 * number together with its document, so nothing is ever skipped.
 *
 * <p>Before each number, the store's own connection makes sure that the row is there and committed. A caller that made
 * the row and rolled back would leave the others that wait for it in a deadlock, on MySQL and MariaDB.
 */
public final class GapFreeSerial extends Running implements SerialGenerator {
    private static final Protocol<Keeper> PROTOCOL = new Protocol<>(
            Keeper.class,
            fresh -> SerialRows.firstUse(fresh.flatMap(keeper -> List.of(keeper.rows))),
            all -> all.each(Keeper::registered));

    private final SerialSettings settings;
    private final StoreLoop loop;
    private final Ledger ledger;
    private final Keeper keeper;
    private final LongAdder issued = new LongAdder();

    private record Opened(Ledger.Database database, BatchStore.Counter row, LocalDateTime period) {}

    public GapFreeSerial(Context context, SerialSettings settings, StoreLoop loop) {
        super(context);
        this.settings = settings;
        this.loop = loop;
        ledger = loop.store()
                .ledger()
                .orElseThrow(() -> new UidSettingsException(
                        context.name().key("gap-free") + "=true takes each number in the caller's transaction, which "
                                + loop + " cannot share. Make the store the SQL database that holds the documents."));
        loop.stayConnected();
        keeper = new Keeper(context, settings, loop);
    }

    private void take(Call call, List<Connection> transactions) {
        settings.pattern().requireKey(call.key());
        if (transactions.isEmpty()) {
            throw new UidSettingsException(
                    "Generator " + context.name()
                            + " is gap-free, so its number must be taken in the transaction that saves the document, and this call has none."
                            + " Call nextIn(connection), or next() inside a Spring transaction. It cannot be served over HTTP, by the command or asynchronously.");
        }
        context.await(context.start().copy(), () -> "it has not started yet.");
        if (isStopped()) {
            throw context.closed();
        }
        Opened opened = context.await(
                loop.submitUntilAnswered(store -> {
                    LocalDateTime period = settings.showable(
                            context.name(), settings.periodAt(context.platform().millis()));
                    return new Opened(
                            ledger.database(),
                            keeper.rows.open(call.key(), period).where(),
                            period);
                }),
                this::shortage);
        int count = call.missing();
        long first = opened.database
                .take(transactions, opened.row, count, settings.pattern().largest())
                .orElseThrow(() -> new UidFatalException(settings.overflow(context.name())));
        issued.add(count);
        call.spell(number -> settings.pattern().format(opened.period, number, call.key()));
        call.add(first, count, 1);
    }

    @Override
    protected void begin(Call call) {
        take(call, ledger.currentTransactions());
    }

    @Override
    public String nextIn(Connection transaction, String key) {
        Call call = new Call(1, key);
        take(call, List.of(transaction));
        return call.texts().get(0);
    }

    @Override
    public String next() {
        return next("");
    }

    @Override
    public String next(String key) {
        return call(1, key).texts().get(0);
    }

    @Override
    public SerialParts parse(String number) {
        return settings.pattern().parse(number);
    }

    @Override
    public List<? extends Task> tasks() {
        return List.of(keeper);
    }

    @Override
    public GeneratorStatus status() {
        return context.health()
                .status(
                        stopMessage().or(() -> keeper.failure().map(UidException::getMessage)),
                        issued.sum(),
                        OptionalLong.empty());
    }

    /** Records the name, and watches the store. */
    private static final class Keeper extends Task {
        private final SerialRows rows;

        Keeper(Context context, SerialSettings settings, StoreLoop loop) {
            super(context, loop, AfterFailover.TRUST, "");
            rows = new SerialRows(context, settings, loop, recovery);
        }

        private void registered() {
            context.started();
        }

        @Override
        protected Protocol<?> protocol() {
            return PROTOCOL;
        }

        @Override
        protected String terms() {
            return rows.settings.terms();
        }

        @Override
        protected void requireTerms(String recorded) {
            rows.settings.requireTerms(context.name(), recorded, loop);
        }

        @Override
        protected String user() {
            return "gap-free";
        }

        @Override
        protected boolean counts() {
            return true;
        }

        @Override
        protected Loss.Plan plan(Loss loss) {
            if (loss.largestId() >= 0) {
                throw new UidSettingsException("Generator " + context.name()
                        + " is gap-free, so a recovery skips nothing. To move it, run `uid advance`.");
            }
            return loss.plan("");
        }

        @Override
        protected String repair(String plan, Fence fence) {
            return "it is gap-free, so it goes on from its last surviving document";
        }

        @Override
        protected void advance(String key, long next) {
            rows.advance(key, next);
        }

        @Override
        protected Finding examineRecord() {
            return Finding.ok(
                    "damage", "It is gap-free, so a loss takes its numbers only together with their documents.");
        }
    }
}
