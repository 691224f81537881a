package io.github.uidkit.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.baomidou.dynamic.datasource.DynamicRoutingDataSource;
import com.baomidou.dynamic.datasource.annotation.DS;
import com.baomidou.mybatisplus.core.MybatisConfiguration;
import com.baomidou.mybatisplus.core.MybatisSqlSessionFactoryBuilder;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import com.baomidou.mybatisplus.core.toolkit.GlobalConfigUtils;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import java.util.List;
import javax.sql.DataSource;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.SqlSessionFactory;
import org.junit.jupiter.api.Test;
import org.mybatis.spring.SqlSessionTemplate;
import org.mybatis.spring.transaction.SpringManagedTransactionFactory;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** MyBatis-Plus says which table a mapper writes to. */
class MyBatisPlusColumnsTest {
    private final Address main = Kind.H2.fresh();
    private final Address other = Kind.H2.fresh();

    public static class Sale {
        public Long id;
    }

    public static class Pet {
        public Integer id;
    }

    public interface Sales extends BaseMapper<Sale> {}

    @DS("other")
    public interface OtherSales extends BaseMapper<Sale> {}

    public interface Pets extends BaseMapper<Pet> {}

    private static DataSource source(Address database) {
        return new DriverManagerDataSource(database.url(), database.user(), database.password());
    }

    /** Its tables have the format {@code t_%s}. The router knows the main database and one other. */
    private <T> ApplicationContextRunner application(Class<T> mapper, String type) {
        DynamicRoutingDataSource router = new DynamicRoutingDataSource(List.of());
        router.addDataSource("master", source(main));
        router.addDataSource("other", source(other));
        MybatisConfiguration configuration =
                new MybatisConfiguration(new Environment("test", new SpringManagedTransactionFactory(), router));
        GlobalConfigUtils.getGlobalConfig(configuration).getDbConfig().setTableFormat("t_%s");
        SqlSessionFactory sessions = new MybatisSqlSessionFactoryBuilder().build(configuration);
        return Apps.starter()
                .withPropertyValues("uid.type=" + type, "uid.mybatis-plus.generator=default")
                .withBean(DataSource.class, () -> router)
                .withBean(SqlSessionFactory.class, () -> sessions)
                .withBean(mapper, () -> {
                    configuration.addMapper(mapper);
                    return new SqlSessionTemplate(sessions).getMapper(mapper);
                });
    }

    private static void addSale(Address database, String table) {
        database.sql("CREATE TABLE " + table + " (id BIGINT PRIMARY KEY)", "INSERT INTO " + table + " VALUES (77)");
    }

    @Test
    void tableFormatIsFollowed() {
        addSale(main, "t_sale");

        application(Sales.class, "segment")
                .run(context -> assertThat(context).getFailure().hasStackTraceContaining("t_sale.id has IDs up to 77"));
    }

    @Test
    void mapperOfAnotherDatabaseIsNotRefusedForANamesake() {
        addSale(main, "sale");
        addSale(main, "t_sale");

        application(OtherSales.class, "segment")
                .run(context -> assertThat(context).hasNotFailed());
    }

    @Test
    void mapperOfAnotherDatabaseHasItsOwnTableLookedAt() {
        addSale(other, "t_sale");

        application(OtherSales.class, "segment")
                .run(context -> assertThat(context).getFailure().hasStackTraceContaining("t_sale.id has IDs up to 77"));
    }

    @Test
    void integerKeyOfATimeBasedGeneratorStopsTheStart() {
        application(Pets.class, "cached")
                .run(context -> assertThat(context).getFailure().hasStackTraceContaining("Pet.id has 32 bits"));
    }

    @Test
    void integerKeyIsNeverCut() {
        main.sql("CREATE TABLE t_pet (id BIGINT PRIMARY KEY)");

        application(Pets.class, "segment")
                .withPropertyValues("uid.start=2147483647")
                .run(context -> {
                    Pets pets = context.getBean(Pets.class);
                    pets.insert(new Pet());
                    assertThatThrownBy(() -> pets.insert(new Pet())).hasStackTraceContaining("max-id");
                });
        assertThat(main.sql("SELECT id FROM t_pet")).containsExactly("2147483647");
    }
}
