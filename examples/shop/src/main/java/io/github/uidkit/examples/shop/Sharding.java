package io.github.uidkit.examples.shop;

import com.baomidou.mybatisplus.spring.MybatisSqlSessionFactoryBean;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
import javax.sql.DataSource;
import org.apache.shardingsphere.driver.api.yaml.YamlShardingSphereDataSourceFactory;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.ClassPathResource;

/**
 * Sends MyBatis-Plus through ShardingSphere. The application's own data source stays the plain database, which holds the
 * invoices and is UidKit's store.
 */
@Configuration(proxyBeanMethods = false)
class Sharding {
    @Bean
    @DependsOnDatabaseInitialization
    MybatisSqlSessionFactoryBean sessions(DataSource plain) throws IOException, SQLException {
        MybatisSqlSessionFactoryBean factory = new MybatisSqlSessionFactoryBean();
        factory.setDataSource(YamlShardingSphereDataSourceFactory.createDataSource(
                Map.of("main", plain), new ClassPathResource("sharding.yaml").getContentAsByteArray()));
        return factory;
    }
}
