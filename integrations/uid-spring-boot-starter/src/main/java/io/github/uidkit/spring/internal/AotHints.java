package io.github.uidkit.spring.internal;

import io.github.uidkit.spring.internal.entity.EntityAudit;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.TypeReference;
import org.springframework.beans.factory.aot.BeanFactoryInitializationAotContribution;
import org.springframework.beans.factory.aot.BeanFactoryInitializationAotProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

/** Tells Spring's ahead-of-time build what is reached by name. Only {@code aot.factories} names it, so Boot 2 never loads it. */
final class AotHints implements BeanFactoryInitializationAotProcessor {
    private static final List<String> BY_NAME = List.of(
            "io.github.uidkit.assigner.jdbc.JdbcStoreProvider",
            "io.github.uidkit.assigner.redis.RedisStoreProvider",
            "io.github.uidkit.assigner.zookeeper.ZooKeeperStoreProvider",
            "io.github.uidkit.mongodb.MongoStoreProvider",
            "io.github.uidkit.hibernate.internal.UidIntegrator",
            "io.github.uidkit.spring.Uid",
            "io.github.uidkit.spring.internal.entity.SpringHost",
            "io.github.uidkit.hibernate.internal.HibernateFiller",
            "io.github.uidkit.spring.internal.entity.UidBinder",
            "io.github.uidkit.spring.internal.web.Jackson2$Writer",
            "io.github.uidkit.spring.internal.web.Jackson2$Reader",
            "io.github.uidkit.spring.internal.web.Jackson3$Writer",
            "io.github.uidkit.spring.internal.web.Jackson3$Reader",
            "org.springframework.jdbc.datasource.ConnectionHolder",
            "com.zaxxer.hikari.HikariDataSource",
            "com.alibaba.druid.pool.DruidDataSource",
            "org.apache.tomcat.jdbc.pool.DataSourceProxy",
            "org.apache.tomcat.jdbc.pool.PoolProperties",
            "org.postgresql.Driver",
            "org.postgresql.PGStatement",
            "org.postgresql.jdbc.PgConnection",
            "org.mariadb.jdbc.Driver",
            "com.mysql.cj.jdbc.Driver");

    @Override
    public BeanFactoryInitializationAotContribution processAheadOfTime(ConfigurableListableBeanFactory beans) {
        Stream<String> types = Stream.concat(
                BY_NAME.stream(), EntityAudit.classes(beans).stream().map(Class::getName));
        return (context, code) -> {
            RuntimeHints hints = context.getRuntimeHints();
            hints.proxies().registerJdkProxy(TypeReference.of("org.springframework.jdbc.datasource.ConnectionProxy"));
            hints.resources()
                    .registerPattern("io/github/uidkit/schema/*/*.sql")
                    .registerPattern("META-INF/services/io.github.uidkit.store.StoreProvider");
            types.forEach(name -> hints.reflection()
                    .registerType(
                            TypeReference.of(name),
                            MemberCategory.INVOKE_PUBLIC_CONSTRUCTORS,
                            MemberCategory.INVOKE_PUBLIC_METHODS,
                            MemberCategory.INVOKE_DECLARED_METHODS,
                            MemberCategory.DECLARED_FIELDS));
        };
    }
}
