package io.github.uidkit.worker.internal;

import io.github.uidkit.layout.UidParts;
import io.github.uidkit.runtime.GeneratorName;
import io.github.uidkit.runtime.Host;
import io.github.uidkit.status.UidOrigin;
import io.github.uidkit.status.WorkerReport;
import io.github.uidkit.store.WorkerClaim;
import io.github.uidkit.store.WorkerNodeTable;
import io.github.uidkit.store.WorkerRow;
import io.github.uidkit.store.WorkerTable;
import io.github.uidkit.store.internal.OpenStore;
import io.github.uidkit.worker.Assigner;
import java.util.List;
import java.util.Optional;

/** Answers an operator's questions about one generator. It only reads. Call it on the store's lane. */
public final class WorkerInspector {
    private final GeneratorName name;
    private final TimedSettings settings;
    private final TickClock clock;
    private final OpenStore open;

    public WorkerInspector(GeneratorName name, TimedSettings settings, Host host, OpenStore open) {
        this.name = name;
        this.settings = settings;
        this.clock = new TickClock(host, settings.layout(), settings.maxAhead());
        this.open = open;
    }

    public WorkerReport workers() {
        long total = settings.workerCount();
        if (settings.assigner() == Assigner.DISPOSABLE) {
            List<WorkerReport.Holder> holders = nodes(settings.low(), settings.high()).stream()
                    .map(node -> new WorkerReport.Holder(
                            node.worker(), node.host(), node.process(), Optional.empty(), false))
                    .toList();
            long highest = open.store()
                    .workerNodes()
                    .map(table -> table.highest().orElse(0))
                    .orElse(0L);
            return new WorkerReport(holders, Math.max(0, Math.min(total, settings.high() - highest)), total);
        }
        List<WorkerRow> rows =
                registered() ? table(settings.datacenter()).read(settings.low(), settings.high()) : List.of();
        long nowTick = clock.wallTick();
        List<WorkerReport.Holder> holders = rows.stream()
                .filter(row -> row.mark() >= nowTick)
                .map(row -> new WorkerReport.Holder(
                        row.worker(),
                        row.host(),
                        Long.toString(row.pid()),
                        Optional.of(clock.startOf(row.mark() + 1)),
                        row.released()))
                .toList();
        return new WorkerReport(holders, total - holders.size(), total);
    }

    public Optional<UidOrigin> whois(UidParts parts) {
        long worker = parts.worker();
        List<WorkerClaim> claims = settings.assigner() == Assigner.LEASED && registered()
                ? table(parts.datacenter()).claims(worker)
                : List.of();
        if (claims.isEmpty()) {
            return nodes(worker, worker).stream()
                    .findFirst()
                    .map(node -> new UidOrigin(parts, node.host(), node.process(), Optional.empty()));
        }
        // A claim ends at the mark that the next one inherited; the newest ends at the row's mark.
        long tick = clock.tickAt(parts.time().toEpochMilli());
        long end = table(parts.datacenter()).read(worker, worker).stream()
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
                        Optional.of(clock.startOf(claim.firstTick()))));
            }
            end = claim.inheritedMark();
        }
        return Optional.empty();
    }

    private boolean registered() {
        Optional<String> recorded = open.store().readRecord(name.scope());
        recorded.ifPresent(text ->
                OpenStore.requireSame(name, text, settings.terms(), open.lane().toString()));
        return recorded.isPresent();
    }

    private WorkerTable table(long datacenter) {
        return open.store().workers(name.scope(), datacenter);
    }

    private List<WorkerNodeTable.Node> nodes(long low, long high) {
        return open.store().workerNodes().map(table -> table.read(low, high)).orElse(List.of());
    }
}
