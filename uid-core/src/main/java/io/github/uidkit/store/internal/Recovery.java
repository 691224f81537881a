package io.github.uidkit.store.internal;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.lifecycle.Context;
import io.github.uidkit.platform.Futures;
import io.github.uidkit.store.AfterFailover;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one generator from building on writes that its store has forgotten. For jobs on the store's thread alone.
 *
 * <p>Every reserving write carries a {@link Fence}: the name's {@link RecoveryRecord} and the store's incarnation, as
 * this process last read them. When either has changed the write does nothing, and the process looks again. If the
 * record does not cover the incarnation, recovery takes three steps: record a plan, carry it out, record that it is
 * done. Only one plan can win its compare-and-set, and carrying it out twice changes nothing, so any number of processes
 * may do so at once, and any may die. No other write passes until the last step.
 */
public final class Recovery {
    /** How far apart the clocks of a store's processes may be. */
    public static final Duration SKEW = Duration.ofSeconds(10);

    private static final Logger LOG = LoggerFactory.getLogger(Recovery.class);
    private static final int MOST_LOOKS = 16;
    private static final int MOST_WRITES = 4;

    /** What is recovered: worker numbers, or a counter. Plans and user texts hold no semicolon, and user texts no comma. */
    public interface Subject {
        /** Creates what the name lacks in the store, and checks what it has. */
        CompletableFuture<?> register();

        /** What another process's plan must know of this one's settings. */
        String user();

        /** Works out what to skip. It writes nothing. The largest ID in use is -1 unless an operator gave it. */
        CompletableFuture<String> plan(List<String> users, long largestId);

        /** Carries out a plan, again if need be, and says in words what it closed or skipped. */
        CompletableFuture<String> repair(String plan, Fence fence);

        /** Brings this process in line with a recovery, whoever made it. */
        default CompletableFuture<?> catchUp(String plan, Fence fence) {
            return Futures.done();
        }
    }

    private final Context context;
    private final StoreClient store;
    private final AfterFailover policy;
    private final String key;
    private final Subject subject;
    private @Nullable Fence fence;

    /** The last recovery that this process is in line with; empty before its first look. */
    private String token = "";

    /** A recovery since which the store is known to have lost writes, whatever its incarnation says. */
    private @Nullable String disproved;

    private boolean byHand;
    private long largestId = -1;
    private String repaired = "another process carried it out";

    /** The part tells apart the records of one name, such as those of its datacenters. */
    public Recovery(Context context, StoreClient store, AfterFailover policy, String part, Subject subject) {
        this.context = context;
        this.store = store;
        this.policy = policy;
        this.subject = subject;
        key = context.name().scope() + "#recovery" + part;
    }

    /** Makes writes under a fence, and makes them again under the next one if it broke. */
    public <T> CompletableFuture<T> write(Function<Fence, CompletableFuture<T>> write) {
        return write(write, 1);
    }

    private <T> CompletableFuture<T> write(Function<Fence, CompletableFuture<T>> write, int attempt) {
        return fence().thenCompose(write).exceptionallyCompose(thrown -> {
            // Any failure may be the store's tables gone with the rest, which only a new look puts back.
            fence = Futures.cause(thrown) instanceof UidUnavailableException ? fence : null;
            return Futures.cause(thrown) instanceof Fence.Broken && attempt < MOST_WRITES
                    ? write(write, attempt + 1)
                    : CompletableFuture.failedFuture(thrown);
        });
    }

    /** The fence for the next write. The first call, and the first after one broke, registers and recovers as needed. */
    public CompletableFuture<Fence> fence() {
        if (fence != null) {
            return CompletableFuture.completedFuture(fence);
        }
        return store.prepare()
                .thenCompose(prepared -> subject.register())
                .thenCompose(registered -> store.recovers() ? look(1) : CompletableFuture.completedFuture(Fence.NONE))
                .thenApply(found -> fence = found);
    }

    /** Reports proof that a write made under a fence was lost. Returns whether that calls for a recovery not yet made. */
    public boolean disprove(Fence under) {
        if (!store.recovers()
                || policy == AfterFailover.TRUST
                || !under.recovery().equals(token)) {
            return false;
        }
        disproved = token;
        fence = null;
        return true;
    }

    /** Recovers whether or not a loss shows, and says what that did. */
    public CompletableFuture<String> byHand(long largestInUse) {
        if (!store.recovers()) {
            throw new UidSettingsException(
                    store + " is a store of your own, which UidKit cannot recover. Stop every process, raise"
                            + " each counter above the largest ID in use, wait out max-ahead, and start again.");
        }
        byHand = true;
        largestId = largestInUse;
        return fence().thenApply(done -> "Recovered " + context.name() + " on " + store + ": " + repaired + ".");
    }

    private CompletableFuture<Fence> look(int attempt) {
        if (attempt > MOST_LOOKS) {
            throw new Fence.Broken();
        }
        CompletableFuture<String> incarnation = store.incarnation();
        return store.readRecord(key)
                .thenCompose(text -> incarnation.thenCompose(now -> step(text.orElse(null), now)))
                .thenCompose(
                        found -> found.map(CompletableFuture::completedFuture).orElseGet(() -> look(attempt + 1)));
    }

    /** Gives the fence if the record is in order; otherwise takes one step towards that. */
    private CompletableFuture<Optional<Fence>> step(@Nullable String text, String incarnation) {
        RecoveryRecord found =
                text == null ? RecoveryRecord.first(newToken(), incarnation) : RecoveryRecord.parse(text);
        boolean trusting = policy == AfterFailover.TRUST;
        boolean changed = !incarnation.isEmpty() && !found.covers(incarnation);
        boolean lost = !trusting
                && ((changed && !found.isBlind())
                        || found.token().equals(disproved)
                        || (text == null && !token.isEmpty()));
        Fence under = new Fence(key, Objects.toString(text, ""), trusting ? "" : incarnation, found.token());
        if (!found.done() && !lost) {
            return carryOut(found, under);
        }
        RecoveryRecord joined = found.with(subject.user());
        if (lost || byHand) {
            return plan(text, joined, incarnation);
        }
        String wanted = (changed && found.isBlind() ? joined.on(incarnation) : joined).text();
        if (!wanted.equals(text)) {
            return store.writeRecord(key, /* expected= */ text, /* text= */ wanted)
                    .thenApply(stands -> Optional.empty());
        }
        boolean news = !token.isEmpty() && !token.equals(found.token());
        return (news ? subject.catchUp(found.plan(), under) : Futures.done()).thenApply(inLine -> {
            if (news && !token.equals(found.token())) {
                context.health().countRecovery();
            }
            token = found.token();
            return Optional.of(under);
        });
    }

    private CompletableFuture<Optional<Fence>> plan(@Nullable String text, RecoveryRecord found, String incarnation) {
        if (policy == AfterFailover.STOP && !byHand) {
            throw new UidFatalException(store + " has failed over or been restored, and may have forgotten what "
                    + context.name() + " reserved. With " + context.name().key("store.after-failover")
                    + "=stop, nothing more is reserved until you run `uid recover`.");
        }
        return subject.plan(found.users(), largestId).thenCompose(plan -> {
            String planned = found.planned(
                            newToken(), incarnation, context.platform().millis(), plan)
                    .text();
            return store.writeRecord(key, text, planned).thenApply(stands -> {
                byHand &= !stands.equals(planned);
                return Optional.empty();
            });
        });
    }

    private CompletableFuture<Optional<Fence>> carryOut(RecoveryRecord planned, Fence under) {
        return subject.repair(planned.plan(), under)
                .thenCompose(words -> store.writeRecord(
                                key, under.text(), planned.finished().text())
                        .thenApply(stands -> {
                            repaired = words;
                            LOG.warn(
                                    "Recovered generator {} on {}, which may have lost writes: {}.{}",
                                    context.name(),
                                    store,
                                    words,
                                    planned.isCluster()
                                            ? " The same servers keep taking turns, so from now on they count as one cluster that loses nothing."
                                            : "");
                            if (token.isEmpty()) {
                                context.health().countRecovery();
                            }
                            return Optional.<Fence>empty();
                        }))
                // Another process finished first.
                .exceptionallyCompose(thrown -> Futures.cause(thrown) instanceof Fence.Broken
                        ? CompletableFuture.completedFuture(Optional.empty())
                        : CompletableFuture.failedFuture(thrown));
    }

    private String newToken() {
        return context.platform().token();
    }
}
