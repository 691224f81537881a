package io.github.uidkit.assigner.zookeeper;

import io.github.uidkit.assigner.internal.StoreFormat;
import io.github.uidkit.store.CounterTable;
import io.github.uidkit.store.Store;
import io.github.uidkit.store.StoreSettings;
import io.github.uidkit.store.WorkerClaim;
import io.github.uidkit.store.WorkerRow;
import io.github.uidkit.store.WorkerTable;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The store in ZooKeeper: persistent nodes under {@code PATH/uid}. Nothing depends on a session. */
final class ZooKeeperStore implements Store {
    private static final String FORMAT = "format";

    private final Znodes nodes;
    private final StoreSettings settings;

    ZooKeeperStore(Znodes nodes, StoreSettings settings) {
        this.nodes = nodes;
        this.settings = settings;
    }

    @Override
    public void prepare() {
        create(nodes, FORMAT, Integer.toString(StoreFormat.VERSION));
        checkFormat();
    }

    private void checkFormat() {
        nodes.read(FORMAT).ifPresent(node -> StoreFormat.check(Integer.parseInt(node.text()), settings.toString()));
    }

    @Override
    public Optional<String> readRecord(String key) {
        checkFormat();
        return nodes.read("records/" + escape(key)).map(Znodes.Node::text);
    }

    @Override
    public void insertRecord(String key, String text) {
        create(nodes, "records/" + escape(key), text);
    }

    @Override
    public WorkerTable workers(String name, long datacenter) {
        return new Workers(nodes, "workers/" + name + "/" + datacenter, "claims/" + name + "/" + datacenter + "/");
    }

    @Override
    public CounterTable counters(String table) {
        return new Counters(nodes, "counters/" + table, settings.callTimeout());
    }

    @Override
    public void close() {
        nodes.close();
    }

    private static void create(Znodes nodes, String path, String text) {
        nodes.write(List.of(new Znodes.Write(path, Znodes.ABSENT, text)));
    }

    /** Makes any text one plain node name. */
    private static String escape(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace(".", "%2E");
    }

    private record Workers(Znodes nodes, String rowsPath, String claimsPrefix) implements WorkerTable {
        @Override
        public List<WorkerRow> read(long low, long high) {
            return nodes.numberedChildren(rowsPath, low, high).entrySet().stream()
                    .map(entry -> StoreFormat.row(entry.getKey(), entry.getValue()))
                    .toList();
        }

        @Override
        public boolean compareAndSet(WorkerRow row, @Nullable WorkerClaim claim) {
            String path = rowsPath + "/" + row.worker();
            Optional<Znodes.Node> found = nodes.read(path);
            if (found.map(node -> StoreFormat.row(row.worker(), node.text()).version())
                            .orElse(0L)
                    != row.version() - 1) {
                return false;
            }
            List<Znodes.Write> writes = new ArrayList<>();
            writes.add(new Znodes.Write(
                    path, found.map(Znodes.Node::version).orElse(Znodes.ABSENT), StoreFormat.text(row)));
            if (claim != null) {
                writes.add(new Znodes.Write(
                        claimsPrefix + row.worker() + "/" + claim.version(), Znodes.ABSENT, StoreFormat.text(claim)));
            }
            return nodes.write(writes);
        }

        @Override
        public List<WorkerClaim> claims(long worker) {
            return nodes.numberedChildren(claimsPrefix + worker, 0, Long.MAX_VALUE).values().stream()
                    .map(text -> StoreFormat.claim(worker, text))
                    .toList();
        }
    }

    private record Counters(Znodes nodes, String tablePath, Duration timeout) implements CounterTable {
        private String path(String tag) {
            return tablePath + "/" + escape(tag);
        }

        @Override
        public OptionalLong read(String tag) {
            return nodes.read(path(tag)).stream()
                    .mapToLong(node -> Long.parseLong(node.text()))
                    .findFirst();
        }

        @Override
        public void insert(String tag, long value, int step) {
            create(nodes, path(tag), Long.toString(value));
        }

        @Override
        public OptionalLong add(String tag, long amount) {
            long start = System.nanoTime();
            do {
                Optional<Znodes.Node> node = nodes.read(path(tag));
                if (node.isEmpty()) {
                    return OptionalLong.empty();
                }
                long sum = Math.addExact(Long.parseLong(node.get().text()), amount);
                if (nodes.write(List.of(new Znodes.Write(path(tag), node.get().version(), Long.toString(sum))))) {
                    return OptionalLong.of(sum);
                }
            } while (System.nanoTime() - start < timeout.toNanos() / 2);
            throw new IllegalStateException("other processes kept winning the counter");
        }

        @Override
        public List<String> tags(String prefix) {
            return nodes.children(tablePath).stream()
                    .map(name -> URLDecoder.decode(name, StandardCharsets.UTF_8))
                    .filter(tag -> tag.startsWith(prefix))
                    .toList();
        }

        @Override
        public void delete(String tag) {
            nodes.delete(path(tag));
        }
    }
}
