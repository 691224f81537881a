package io.github.uidkit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.Uids;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Programs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The command acts on the store that the application uses, or refuses. */
class ConfigFileTest {
    private final Address database = Kind.H2.fresh();
    private final Map<String, String> environment = new HashMap<>();

    @TempDir
    Path directory;

    private record Result(int exit, String out, String errors) {}

    private Result uid(String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int exit = Main.run(new Terminal(InputStream.nullInputStream(), out, errors, environment), arguments);
        return new Result(exit, out.toString(UTF_8), errors.toString(UTF_8));
    }

    /** In the text, URL, USER and PASSWORD stand for the database's. */
    private String file(String name, String text) throws IOException {
        return Files.writeString(
                        directory.resolve(name),
                        text.replaceAll("\\bURL\\b", database.url())
                                .replaceAll("\\bUSER\\b", database.user())
                                .replaceAll("\\bPASSWORD\\b", database.password()))
                .toString();
    }

    private String springFile(String more) throws IOException {
        return file(
                "application.properties",
                "spring.datasource.url=URL\nspring.datasource.username=USER\nspring.datasource.password=PASSWORD\n"
                        + more);
    }

    private void useStore() {
        try (Uids uids = Uids.from(database.settings("generators.invoice.type=counter"))) {
            uids.generator().getUID();
            uids.next("invoice", 41, "");
        }
    }

    @Test
    void recoverActsOnTheDataSourceAndCoversDefault() throws IOException {
        useStore();
        Result result = uid("recover", "--config", springFile("uid.generators.invoice.type=counter"));
        assertThat(result.out())
                .contains("Recovered \"default\" on jdbc:h2:tcp", "Recovered \"invoice\" on jdbc:h2:tcp");
        assertThat(result.errors()).contains("Store: jdbc:h2:tcp");
        assertThat(Long.parseLong(database.sql("SELECT max_id FROM uid_counter").get(0)))
                .isBetween(10_042L, 40_000L);
    }

    @Test
    void namesListsWhatTheSettingsLackToo() throws IOException {
        useStore();
        String config = springFile("");
        assertThat(uid("names", "--config", config).out().lines().map(line -> line.replaceAll(" +", " ")))
                .containsExactly("NAME TYPE IN SETTINGS NEXT", "default time-based default", "invoice counted no 42");
        assertThat(uid("names", "--json", "--config", config).out())
                .contains("\"name\":\"invoice\"", "\"positions\":[{\"next\":\"42\"}]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\uFEFF"})
    void yamlIsReadWithItsPlaceholders(String start) throws IOException {
        environment.putAll(Map.of("DB_URL", database.url(), "DB_PASSWORD", database.password()));
        String config = file("application.yml", start + """
                spring:
                  datasource:
                    url: ${DB_URL}
                    username: ${DB_USER:USER}
                    password: ${DB_PASSWORD}
                other: ${NOT_SET}
                uid:
                  generators:
                    order-no:
                      type: serial
                      pattern: "A${0000}"
                      start: "0070"
                """.replace("\n", "\r\n"));
        assertThat(uid("next", "--name", "order-no", "--config", config).out()).isEqualTo("A$0070\n");
        assertThat(database.sql("SELECT max_id FROM uid_counter")).containsExactly("71");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "uid.store.url=${DB}|${DB}, which is not set",
                "spring.config.import=configserver:|configserver:",
                "spring.config.import=optional:nacos:shop.yml|spring.config.import",
                "spring.cloud.nacos.config.server-addr=127.0.0.1:1|spring.cloud.nacos.config.server-addr",
                "spring.datasource.druid.master.url=URL|druid.master.url",
                "spring.datasource.dynamic.datasource.master.url=URL|dynamic.datasource.master.url",
                "shop.database=jdbc:h2:mem:shop|shop.database",
                "spring.datasource.password=ENC(Hunt3r)|spring.datasource.password is encrypted",
                "uid.secret={cipher}Hunt3r|uid.secret is encrypted",
                "spring.datasource.password=a${Hunt3r}|a placeholder, which is not set",
                "spring.datasource.hikari.schema=shop|hikari.schema",
                "#---\\nspring.config.activate.on-profile=prod\\nspring.datasource.url=jdbc:h2:mem:x|--profile prod",
                "#---\\nspring.config.activate.on-profile=!dev\\nuid.layout=twitter|--profile dev",
                "uid.store.url=${uid.store.url}|refer to each other"
            })
    void whatTheFileLeavesOpenIsRefused(String more, String remedy) throws IOException {
        Result result = uid("next", "--config", springFile(more.replace("\\n", "\n")));
        assertThat(result).extracting(Result::exit, Result::out).containsExactly(2, "");
        assertThat(result.errors()).contains(remedy).doesNotContain("Hunt3r");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hikari.data-source-properties.options=-c search_path=t",
                "hikari.data-source-properties.dbname=other",
                "hikari.data-source-properties.user=other",
                "druid.connection-properties=druid.stat.mergeSql=true;currentSchema=t",
                "druid.connect-properties.databaseName=other",
                "tomcat.connection-properties=${UNSET:currentSchema=t}",
                "tomcat.username=other",
                "tomcat.connection-properties=socketTimeout=30\\ncurrentSchema=t",
                "tomcat.connection-properties=currentSchema:timeouts",
                "hikari.data-source-properties.options=-c statement_timeout=1 --search-path=t",
                "hikari.data-source-properties.sessionVariables=sql_mode='';USE other",
                "hikari.connection-init-sql=SET session_authorization=other",
                "xa.properties.serverName=other",
                "hikari.data-source-jndi=jdbc/other",
                "hikari.connection-init-sql=SET NAMES utf8; USE other",
                "hikari.connection-init-sql=SET search_path TO 't'",
                "hikari.connection-init-sql=SET \"search_path\" TO t",
                "hikari.connection-init-sql=SELECT choose_tenant()",
                "dbcp2.connection-init-sqls[0]=ALTER SESSION SET CURRENT_SCHEMA=t"
            })
    void poolSettingThatCouldLeadToOtherTablesIsRefused(String line) throws IOException {
        Result result = uid("next", "--config", springFile("spring.datasource." + line));
        assertThat(result).extracting(Result::exit, Result::out).containsExactly(2, "");
        assertThat(result.errors()).contains(line.split("[=\\[]")[0], "--set uid.store.url=URL");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hikari.maximum-pool-size=5",
                "hikari.data-source-properties.cachePrepStmts=true",
                "hikari.data-source-properties.reWriteBatchedInserts=true",
                "hikari.data-source-properties.ApplicationName=user-schema-service",
                "druid.connection-properties=druid.stat.mergeSql=true;druid.stat.slowSqlMillis=5000",
                "druid.stat-view-servlet.login-username=admin",
                "hikari.connection-init-sql=SELECT 1",
                "hikari.connection-init-sql=/* ping */ SELECT now()",
                "hikari.data-source-properties.options=-c statement_timeout=30000",
                "hikari.data-source-properties.nullCatalogMeansCurrent=true",
                "hikari.jdbc-url=${spring.datasource.url}",
                "hikari.username=USER",
                "tomcat.connection-properties=sessionVariables=time_zone='+00:00'",
                "druid.connection-properties=druid.mysql.usePingMethod=false;config.decrypt=false",
                "druid.connection-init-sqls=[\"set names utf8mb4\"]",
                "druid.slave.url=",
                "hikari.connection-init-sql=SET NAMES utf8mb4; SET time_zone = '+00:00';",
                "hikari.connection-init-sql=SET application_name TO 'user-schema-service'"
            })
    void poolSettingThatOnlyTunesIsPassedOver(String line) throws IOException {
        useStore();
        assertThat(uid("names", "--config", springFile("spring.datasource." + line))
                        .out())
                .contains("invoice");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ";LOCK_TIMEOUT=5000"})
    void namedUrlBeginsNoStoreWhereThePoolMayLeadElsewhere(String option) throws IOException {
        String[] words = {
            "next",
            "--config",
            springFile("spring.datasource.hikari.schema=shop"),
            "--set",
            "uid.store.url=" + database.url() + option,
            "--set",
            "uid.store.user=" + database.user()
        };
        Result result = uid(words);
        assertThat(result).extracting(Result::exit, Result::out).containsExactly(2, "");
        assertThat(result.errors()).contains("is missing", "wrong database or schema");
        String[] check = words.clone();
        check[0] = "check";
        assertThat(uid(check).out()).contains("wrong database or schema");
        assertThat(uid("next", "--config", words[2]).errors()).contains("hikari.schema", "currentSchema");
        useStore();
        assertThat(uid(words).out()).matches("\\d+\\s");
    }

    @Test
    void emptyFileIsCalledEmpty() throws IOException {
        assertThat(uid("next", "--config", file("application.yml", "")).errors())
                .contains("has no setting");
    }

    @Test
    void variableOverridesTheUrl() throws IOException {
        useStore();
        environment.put("SPRING_DATASOURCE_URL", database.url());
        assertThat(uid("names", "--config", springFile("spring.datasource.url=jdbc:h2:mem:dev"))
                        .out())
                .contains("invoice");
    }

    @Test
    void configServerInABootstrapFileIsRefusedForALayoutToo() throws IOException {
        file("bootstrap.yml", "spring.cloud.nacos.server-addr: 127.0.0.1:1");
        assertThat(uid("plan", "--config", springFile("")).errors()).contains("spring.cloud.nacos.server-addr");
    }

    @Test
    void driverThatOnlyLogsIsLeftOut() throws IOException {
        useStore();
        String config = springFile("spring.datasource.url=" + database.url().replace("jdbc:", "jdbc:p6spy:"));
        assertThat(uid("names", "--config", config).out()).contains("invoice");
    }

    @Test
    void encryptedPasswordCanBeGivenInAFile() throws IOException {
        useStore();
        String config = springFile("spring.datasource.password=ENC(Hunt3r)");
        assertThat(uid("names", "--config", config, "--set", "uid.store.password-file=" + file("password", "PASSWORD"))
                        .out())
                .contains("invoice");
    }

    @ParameterizedTest
    @ValueSource(strings = {"spring.profiles.active=live", "spring.profiles.group.live=metrics"})
    void profileThatHasNoSettingsOfItsOwnIsKnown(String line) throws IOException {
        Result result = uid("next", "--config", springFile(line), "--profile", "live");
        assertThat(result.exit()).as(result.errors()).isZero();
    }

    @Test
    void plainFileLoadsNoClassOfSpringBoot() throws IOException {
        List<String> command = Programs.java(
                Main.class.getName(),
                "next",
                "--config",
                file("uid.properties", "uid.store.url=${UNSET_STORE:memory}"));
        command.add(1, "-verbose:class");
        assertThat(Programs.run(command))
                .contains(ConfigFile.class.getName())
                .doesNotContain("org.springframework.boot");
    }

    @Test
    void profileInAFileOfItsOwnMustBeChosen() throws IOException {
        useStore();
        file("application-prod.yml", "spring.datasource: {url: 'URL', username: 'USER', password: 'PASSWORD'}");
        String config = file("application.properties", "spring.datasource.url=jdbc:h2:mem:dev");
        assertThat(uid("names", "--config", config).errors()).contains("--profile prod");
        assertThat(uid("names", "--config", config, "--profile", "prod").out()).contains("invoice");
        assertThat(uid("names", "--config", config, "--profile", "default").out())
                .isEmpty();
        assertThat(uid("names", "--config", config, "--profile", "prd").exit()).isEqualTo(2);
        assertThat(uid("plan", "--config", config).exit())
                .as("a command with no store need not choose")
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"recover", "check", "next", "names", "workers", "advance --to 5"})
    void fileWithNoStoreNeverMeansTheEmbeddedOne(String command) throws IOException {
        String config = file("uid.properties", "uid.type=" + (command.equals("workers") ? "cached" : "counter"));
        Result result = uid((command + " --config " + config).split(" "));
        assertThat(result.exit()).isNotZero();
        assertThat(result.out() + result.errors()).contains("has no store").doesNotContain("~/.uid");
    }

    @Test
    void serverThatOtherHostsCanReachNeedsAStore() {
        Result result = uid("serve", "--host", "192.0.2.1", "--port", "0", "--open");
        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.errors()).contains("has no store");
    }

    @Test
    void recoverOnAStoreThatNobodyHasUsedFails() throws IOException {
        Result result = uid("recover", "--config", springFile(""));
        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.errors()).contains("nothing to recover");
    }

    @Test
    void brokenYamlIsRefusedWithoutQuotingIt() throws IOException {
        assertThat(uid("check", "--config", file("application.yml", "uid:\n  store:\n\tpassword: Hunt3r"))
                        .errors())
                .contains("line 3")
                .doesNotContain("Hunt3r");
    }
}
