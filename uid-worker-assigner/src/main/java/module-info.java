/** The stores: SQL databases, the embedded file, Redis and ZooKeeper. Core finds them as services. */
@SuppressWarnings("module") // The starter is built after this module.
module io.github.uidkit.assigner {
    requires transitive io.github.uidkit;
    requires org.slf4j;

    exports io.github.uidkit.assigner.internal to
            io.github.uidkit.hibernate,
            io.github.uidkit.spring;

    uses java.sql.Driver;

    provides io.github.uidkit.store.StoreProvider with
            io.github.uidkit.assigner.jdbc.JdbcStoreProvider,
            io.github.uidkit.assigner.redis.RedisStoreProvider,
            io.github.uidkit.assigner.zookeeper.ZooKeeperStoreProvider;
}
