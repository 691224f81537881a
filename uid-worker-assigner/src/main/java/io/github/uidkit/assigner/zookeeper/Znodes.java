package io.github.uidkit.assigner.zookeeper;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.runtime.Durations;
import io.github.uidkit.runtime.SystemHost;
import io.github.uidkit.store.StoreSettings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.framework.api.ACLProvider;
import org.apache.curator.framework.api.transaction.CuratorOp;
import org.apache.curator.retry.RetryNTimes;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.OpResult;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.client.ZKClientConfig;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/**
 * Text nodes under one root, read fresh and written by version. Curator may not retry: it would report an applied write
 * whose reply was lost as a lost race. Without retries a refusal is a true one, and anything else is unknown.
 */
final class Znodes implements AutoCloseable {
    /** The version to give for a node that must not exist yet. */
    static final int ABSENT = -2;

    private static final Pattern URL = Pattern.compile("zookeeper://([\\w.\\-:,\\[\\]]+)((?:/[\\w-][\\w.-]*)*)/?");
    private static final int READS_PER_TRIP = 500;

    private final StoreSettings settings;
    private final String servers;
    private final String root;
    private @Nullable CuratorFramework client;

    record Node(String text, int version) {}

    record Write(String path, int version, String text) {}

    Znodes(StoreSettings settings) {
        this.settings = settings;
        Matcher url = URL.matcher(settings.url());
        if (!url.matches()) {
            throw new UidSettingsException(
                    settings
                            + " is not a ZooKeeper URL. Write zookeeper://HOST:PORT,HOST:PORT/PATH, and put the login in uid.store.user and uid.store.password.");
        }
        servers = url.group(1);
        root = url.group(2) + "/uid/";
    }

    Optional<Node> read(String path) {
        return call(curator -> {
            try {
                Stat stat = new Stat();
                byte[] data = synced(curator).getData().storingStatIn(stat).forPath(root + path);
                return Optional.of(new Node(new String(data, StandardCharsets.UTF_8), stat.getVersion()));
            } catch (KeeperException.NoNodeException e) {
                return Optional.empty();
            }
        });
    }

    List<String> children(String path) {
        return call(curator -> {
            try {
                return synced(curator).getChildren().forPath(root + path);
            } catch (KeeperException.NoNodeException e) {
                return List.of();
            }
        });
    }

    /** The text of those children whose names are numbers within bounds. */
    SortedMap<Long, String> numberedChildren(String path, long low, long high) {
        List<Long> numbers = children(path).stream()
                .map(Long::valueOf)
                .filter(number -> number >= low && number <= high)
                .toList();
        return call(curator -> {
            SortedMap<Long, String> texts = new TreeMap<>();
            for (int from = 0; from < numbers.size(); from += READS_PER_TRIP) {
                List<Long> batch = numbers.subList(from, Math.min(numbers.size(), from + READS_PER_TRIP));
                List<OpResult> results = curator.getZookeeperClient()
                        .getZooKeeper()
                        .multi(batch.stream()
                                .map(number -> Op.getData(root + path + "/" + number))
                                .toList());
                for (int i = 0; i < batch.size(); i++) {
                    if (results.get(i) instanceof OpResult.ErrorResult error) {
                        throw KeeperException.create(KeeperException.Code.get(error.getErr()), root + path);
                    }
                    texts.put(
                            batch.get(i),
                            new String(((OpResult.GetDataResult) results.get(i)).getData(), StandardCharsets.UTF_8));
                }
            }
            return texts;
        });
    }

    /** Applies all the writes or none. Returns false if a node was not at the version given. */
    boolean write(List<Write> writes) {
        return call(curator -> {
            List<CuratorOp> ops = new ArrayList<>();
            for (Write write : writes) {
                String path = root + write.path();
                byte[] data = write.text().getBytes(StandardCharsets.UTF_8);
                if (write.version() == ABSENT) {
                    curator.checkExists().creatingParentsIfNeeded().forPath(path);
                    ops.add(curator.transactionOp().create().forPath(path, data));
                } else {
                    ops.add(curator.transactionOp()
                            .setData()
                            .withVersion(write.version())
                            .forPath(path, data));
                }
            }
            try {
                curator.transaction().forOperations(ops);
                return true;
            } catch (KeeperException.NodeExistsException
                    | KeeperException.BadVersionException
                    | KeeperException.NoNodeException e) {
                return false;
            }
        });
    }

    void delete(String path) {
        call(curator -> {
            curator.delete().quietly().forPath(root + path);
            return true;
        });
    }

    /** A session's requests run in order, so the read that follows this sees all that the leader has committed. */
    private static CuratorFramework synced(CuratorFramework curator) throws Exception {
        curator.getZookeeperClient().getZooKeeper().sync("/", (code, path, context) -> {}, null);
        return curator;
    }

    private <T> T call(Call<T> call) {
        try {
            return call.on(connected());
        } catch (KeeperException.NoAuthException e) {
            throw new UidSettingsException(
                    settings + " refused access to " + root + ". Check uid.store.user and uid.store.password.", e);
        } catch (Exception e) {
            abandon();
            throw new IllegalStateException(e);
        }
    }

    /** A client that has lost its server sleeps for up to two seconds before it notices a close, so none is waited for. */
    private void abandon() {
        if (client != null) {
            SystemHost.daemon("uid-zookeeper-close").newThread(client::close).start();
            client = null;
        }
    }

    private CuratorFramework connected() throws InterruptedException, IOException {
        int millis = (int) Math.min(Integer.MAX_VALUE, settings.callTimeout().toMillis());
        if (client == null) {
            ZKClientConfig config = new ZKClientConfig();
            // Half, because a call may first have had to connect.
            config.setProperty(ZKClientConfig.ZOOKEEPER_REQUEST_TIMEOUT, Integer.toString(Math.max(1, millis / 2)));
            CuratorFrameworkFactory.Builder builder = CuratorFrameworkFactory.builder()
                    .connectString(servers)
                    .ensembleTracker(false)
                    .retryPolicy(new RetryNTimes(0, 0))
                    .connectionTimeoutMs(millis)
                    .sessionTimeoutMs(Math.max(millis, 30_000))
                    .zkClientConfig(config)
                    .defaultData(new byte[0])
                    .dontUseContainerParents();
            if (!settings.user().isEmpty()) {
                builder.authorization(
                                "digest",
                                (settings.user() + ":" + settings.password()).getBytes(StandardCharsets.UTF_8))
                        .aclProvider(new CreatorOnly());
            }
            client = builder.build();
            client.start();
        }
        if (!client.blockUntilConnected(millis, TimeUnit.MILLISECONDS)) {
            throw new IOException("no connection within " + Durations.format(settings.callTimeout()));
        }
        return client;
    }

    @Override
    public void close() {
        if (client != null) {
            client.close();
            client = null;
        }
    }

    private interface Call<T> {
        T on(CuratorFramework curator) throws Exception;
    }

    private static final class CreatorOnly implements ACLProvider {
        @Override
        public List<ACL> getDefaultAcl() {
            return ZooDefs.Ids.CREATOR_ALL_ACL;
        }

        @Override
        public List<ACL> getAclForPath(String path) {
            return getDefaultAcl();
        }
    }
}
