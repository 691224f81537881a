package io.github.uidkit.internal.timed;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.admission.Terms;
import io.github.uidkit.internal.records.StoredNames;
import io.github.uidkit.internal.recovery.Recovery;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.internal.runtime.Platform;
import io.github.uidkit.layout.UidParts;
import io.github.uidkit.status.Finding;
import io.github.uidkit.status.UidOrigin;
import io.github.uidkit.status.WorkerReport;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.NodeTable;
import io.github.uidkit.store.WorkerClaim;
import io.github.uidkit.store.WorkerRow;
import io.github.uidkit.worker.Assigner;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Answers an operator's questions about one generator. Call it on the store's thread. */
public final class WorkerInspector {
    private final GeneratorName name;
    private final TimedSettings settings;
    private final TickClock clock;
    private final BatchStore store;
    private final String label;
    private final Platform platform;
    private long horizon = -1;

    public WorkerInspector(
            GeneratorName name, TimedSettings settings, Platform platform, BatchStore store, String label) {
        this.name = name;
        this.settings = settings;
        this.clock = new TickClock(platform, settings);
        this.platform = platform;
        this.store = store;
        this.label = label;
    }

    /** What {@code uid check} says of so many free numbers. */
    static Finding judge(long free, long total) {
        String text = free + " of " + total + " numbers are free.";
        String remedy =
                "See who holds them with `uid workers --name NAME --config YOUR_SETTINGS_FILE`; stop processes, or move to a layout with more worker-bits.";
        return free == 0
                ? Finding.fail("workers", text, remedy)
                : free < total / 10 ? Finding.warn("workers", text, remedy) : Finding.ok("workers", text);
    }

    public WorkerReport workers() {
        long total = settings.workerCount();
        if (settings.assigner() == Assigner.DISPOSABLE) {
            List<WorkerReport.Holder> holders = nodes(settings.low(), settings.high()).stream()
                    .map(node -> new WorkerReport.Holder(
                            node.worker(),
                            node.host(),
                            node.process(),
                            Optional.empty(),
                            false,
                            node.host().equals(LeaseRecovery.HOST),
                            false))
                    .toList();
            long highest = store.sql()
                    .map(sql -> sql.nodeTable(settings.nodeTable()))
                    .map(table -> table.highest().orElse(0))
                    .orElse(0L);
            return new WorkerReport(holders, Math.max(0, Math.min(total, settings.high() - highest)), total);
        }
        long nowTick = clock.wallTick();
        List<WorkerReport.Holder> holders = rows().stream()
                .filter(row -> row.mark() >= nowTick)
                .map(this::holder)
                .toList();
        return new WorkerReport(holders, total - holders.size(), total);
    }

    private List<WorkerRow> rows() {
        return registered() ? store.readRows(settings.pool(name), settings.low(), settings.high()) : List.of();
    }

    private WorkerReport.Holder holder(WorkerRow row) {
        return new WorkerReport.Holder(
                row.worker(),
                row.host(),
                Long.toString(row.pid()),
                Optional.of(clock.startOf(row.mark() + 1)),
                row.released(),
                row.host().equals(LeaseRecovery.HOST),
                row.mark() > horizon());
    }

    /**
     * The last tick that a host with a right clock can have reserved. A mark beyond it came from a wrong date. A day is added
     * for long leases that the record does not know.
     */
    private long horizon() {
        if (horizon < 0) {
            long longest = settings.lease().toMillis();
            long closedUntil = -1;
            Optional<StoredNames.Recorded> recorded =
                    StoredNames.recoveryRecord(store, name.scope(), ":" + settings.datacenter());
            if (recorded.isPresent()) {
                longest = Math.max(
                        longest, SpansInUse.parse(recorded.get().entries()).longestMillis());
                // A recovery that was planned in the future had a wrong clock too.
                boolean sound = !recorded.get().plan().isEmpty()
                        && recorded.get().plannedMillis() <= platform.millis() + Recovery.SKEW.toMillis();
                closedUntil = sound ? ClosingPlan.parse(recorded.get().plan()).until() : -1;
            }
            horizon = Math.max(
                    closedUntil,
                    clock.tickAt(
                            platform.millis() + longest + Duration.ofDays(1).toMillis()));
        }
        return horizon;
    }

    /** Sets back the marks that a wrong clock left, to where a sound one may have got. Returns them as they were. */
    public List<WorkerReport.Holder> freeAhead() {
        horizon();
        if (store.clockMillis().stream().anyMatch(theirs -> clock.tickAt(theirs) > horizon)) {
            throw new UidSettingsException("This host's clock is far behind that of " + label
                    + ", so every number looks ahead. Correct it, or use another host.");
        }
        BatchStore.Pool pool = settings.pool(name);
        List<WorkerReport.Holder> freed = new ArrayList<>();
        for (WorkerRow row :
                rows().stream().filter(each -> each.mark() > horizon).toList()) {
            // If the claim itself was made on the wrong date, the mark that it inherited is the last true one. If the
            // holder's clock jumped later, it may have used up to one lease from now.
            long trueMark = store.readClaims(pool, row.worker()).stream()
                    .filter(claim -> claim.inheritedMark() <= horizon)
                    .reduce((earlier, later) -> later)
                    .filter(claim -> claim.firstTick() > horizon)
                    .map(WorkerClaim::inheritedMark)
                    .orElse(clock.tickAt(platform.millis()
                            + settings.lease().plus(Recovery.SKEW).toMillis()));
            WorkerRow free = new WorkerRow(row.worker(), row.version() + 1, "", trueMark, row.host(), row.pid());
            if (store.writeRows(List.of(new BatchStore.RowWrite(pool, row, free, null, Fence.NONE)))
                    .contains(Optional.of(free))) {
                freed.add(holder(row));
            }
        }
        return freed;
    }

    /** A reservation comes first, since a process of an earlier release may have leased one of SQL's numbers. */
    public Optional<UidOrigin> whois(UidParts parts) {
        return reserver(parts)
                .or(() -> settings.looksMadeInSql(parts, platform.millis())
                        ? Optional.of(UidOrigin.inSql(parts))
                        : Optional.empty());
    }

    private Optional<UidOrigin> reserver(UidParts parts) {
        long worker = parts.worker();
        BatchStore.Pool pool = new BatchStore.Pool(name.scope(), parts.datacenter());
        List<WorkerClaim> claims =
                settings.assigner() == Assigner.LEASED && registered() ? store.readClaims(pool, worker) : List.of();
        if (claims.isEmpty()) {
            return nodes(worker, worker).stream()
                    .findFirst()
                    .map(node -> new UidOrigin(parts, node.host(), node.process(), Optional.empty(), false));
        }
        // A claim ends at the mark that the next one inherited; the newest ends at the row's mark.
        long tick = clock.tickAt(parts.time().toEpochMilli());
        long end = store.readRows(pool, worker, worker).stream()
                .mapToLong(WorkerRow::mark)
                .max()
                .orElse(-1);
        for (int i = claims.size() - 1; i >= 0; i--) {
            WorkerClaim claim = claims.get(i);
            if (claim.firstTick() <= tick && tick <= end) {
                return Optional.of(new UidOrigin(
                        parts,
                        claim.host(),
                        Long.toString(claim.pid()),
                        Optional.of(clock.startOf(claim.firstTick())),
                        false));
            }
            end = claim.inheritedMark();
        }
        return Optional.empty();
    }

    private boolean registered() {
        return store.readRecords(List.of(name.scope()))
                .get(0)
                .map(text -> Terms.requireSame(name, text, settings.terms(), label))
                .orElse(false);
    }

    private List<NodeTable.Node> nodes(long low, long high) {
        return store.sql()
                .map(sql -> sql.nodeTable(settings.nodeTable()).read(low, high))
                .orElse(List.of());
    }
}
