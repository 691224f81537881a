package io.github.uidkit.customers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.alibaba.druid.pool.DruidDataSource;
import io.github.uidkit.Uids;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Kinds;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import javax.sql.DataSource;
import org.apache.ibatis.session.SqlSessionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

class CustomersTest {
    @ParameterizedTest
    @Kinds({Kind.H2, Kind.MARIADB})
    void customerGetsItsKeyAndNumberThroughDruidOnTheApplicationsOwnMyBatis(Kind kind) throws Exception {
        Address database = kind.fresh();
        try (ConfigurableApplicationContext context = SpringApplication.run(
                CustomersApplication.class,
                "--server.port=0",
                "--spring.datasource.url=" + database.url(),
                "--spring.datasource.username=" + database.user(),
                "--spring.datasource.password=" + database.password())) {
            String json = HttpClient.newHttpClient()
                    .send(
                            HttpRequest.newBuilder(URI.create("http://127.0.0.1:"
                                            + context.getEnvironment().getProperty("local.server.port") + "/customers"))
                                    .header("Content-Type", "application/json")
                                    .POST(HttpRequest.BodyPublishers.ofString("{\"name\":\"Tea\"}"))
                                    .build(),
                            HttpResponse.BodyHandlers.ofString())
                    .body();
            long id = Long.parseLong(database.sql("SELECT id FROM customer").get(0));
            assertThat(json).contains("\"id\":\"" + id + "\"", "-0001\"", "\"referrerId\":null");
            assertThat(context.getBean(Uids.class).whois("default", id)).isPresent();
            assertThat(context.getBean(DataSource.class)).isInstanceOf(DruidDataSource.class);
            assertThat(SqlSessionFactory.class.getPackage().getImplementationVersion())
                    .startsWith("3.5.");
        }
    }

    @Test
    void tableThatMyBatisPlusHasFilledStopsTheDefaultLayout() {
        Address database = Kind.H2.fresh();
        database.sql(
                "CREATE TABLE customer (id BIGINT PRIMARY KEY)", "INSERT INTO customer VALUES (2104000000000000000)");
        assertThatThrownBy(() -> SpringApplication.run(
                        CustomersApplication.class,
                        "--server.port=0",
                        "--spring.datasource.url=" + database.url(),
                        "--spring.datasource.username=" + database.user(),
                        "--spring.datasource.password=" + database.password()))
                .hasStackTraceContaining("customer.id has IDs up to 2104000000000000000");
    }
}
