package io.github.uidkit.orders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.layout.Layout;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Programs;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Two instances of the service, each a process, on one PostgreSQL database. */
@Timeout(300)
class OrdersTest {
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final List<Process> instances = new ArrayList<>();

    @TempDir
    Path logs;

    @AfterEach
    void stop() {
        instances.forEach(Process::destroy);
        instances.forEach(instance -> instance.onExit().join());
    }

    @Test
    void starterBringsNoH2() {
        assertThatThrownBy(() -> Class.forName("org.h2.Driver")).isInstanceOf(ClassNotFoundException.class);
    }

    @Test
    @Tag("full")
    void twoInstancesCreateDistinctOrdersThatJavaScriptCanRead() throws Exception {
        Address database = Kind.POSTGRESQL.fresh();
        Instant created = Instant.now();
        int[] ports = {start(database), start(database)};
        awaitUp(0, ports[0]);
        awaitUp(1, ports[1]);
        Instant from = Instant.now();

        List<JsonNode> orders = IntStream.range(0, 2000)
                .parallel()
                .mapToObj(i -> json(send(request(ports[i % 2], "/orders")
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString("{\"item\":\"tea\"}")))))
                .toList();

        // JSON.parse keeps a string as it is, and would round these as numbers.
        assertThat(orders).allMatch(order -> order.get("id").isString());
        assertThat(orders.stream().map(order -> order.get("id").asString()))
                .doesNotHaveDuplicates()
                .containsExactlyInAnyOrderElementsOf(database.sql("SELECT id FROM orders WHERE item = 'tea'"))
                .allMatch(id -> Long.parseLong(id) > 1L << 53);
        assertThat(orders.stream().map(order -> order.get("number").asString()))
                .doesNotHaveDuplicates()
                .allMatch(number -> number.matches("ORD\\d{14}"));
        assertThat(json(get(ports[1], "/orders/" + orders.get(0).get("id").asString())))
                .isEqualTo(orders.get(0));
        assertThat(json(get(ports[0], "/orders?from=" + from + "&to=" + Instant.now())))
                .filteredOn(order -> order.get("item").asString().equals("tea"))
                .hasSize(2000);
        assertThat(json(get(ports[0], "/orders?from=" + created.minusSeconds(600) + "&to=" + created.minusSeconds(10))))
                .isEmpty();
        assertThat(get(ports[0], "/actuator/prometheus").body())
                .contains("uid_issued_total{generator=\"default\"} 1000.0", "uid_reserved_seconds{");
    }

    @Test
    void seedRowsGetTheirIdsFromSqlOnH2() throws Exception {
        assertSeeded(new Address("jdbc:h2:mem:orders", "sa", ""));
    }

    @Test
    @Tag("full")
    void seedRowsGetTheirIdsFromSqlOnPostgres() throws Exception {
        assertSeeded(Kind.POSTGRESQL.fresh());
    }

    private void assertSeeded(Address database) throws Exception {
        Instant from = Instant.now().minusSeconds(1);
        int port = start(database);
        awaitUp(0, port);
        json(send(request(port, "/orders")
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString("{\"item\":\"tea\"}"))));
        assertThat(json(get(port, "/orders?from=" + from + "&to=" + Instant.now())))
                .map(order -> order.get("item").asString()
                        + (Layout.DEFAULT.decode(order.get("id").asLong()).worker() >= 3840 ? " from SQL" : ""))
                .containsExactlyInAnyOrder("green tea from SQL", "black tea from SQL", "tea");
    }

    private int start(Address database) throws IOException {
        int port = Programs.freePort();
        List<String> command = Programs.java(
                OrdersApplication.class.getName(),
                "--server.port=" + port,
                "--spring.datasource.url=" + database.url(),
                "--spring.datasource.username=" + database.user(),
                "--spring.datasource.password=" + database.password());
        if (database.url().startsWith("jdbc:h2")) {
            int classPath = command.indexOf("-cp") + 1;
            command.set(classPath, command.get(classPath) + File.pathSeparator + "target/dependency/h2.jar");
        }
        instances.add(new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(logs.resolve(port + ".log").toFile())
                .start());
        return port;
    }

    private void awaitUp(int instance, int port) throws InterruptedException {
        while (!Programs.read(logs.resolve(port + ".log")).contains("Started OrdersApplication")) {
            assertThat(instances.get(instance).isAlive())
                    .as(() -> Programs.read(logs.resolve(port + ".log")))
                    .isTrue();
            Thread.sleep(200);
        }
        assertThat(json(get(port, "/actuator/health"))
                        .at("/components/uid/status")
                        .asString())
                .isEqualTo("UP");
    }

    private static HttpRequest.Builder request(int port, String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path));
    }

    private HttpResponse<String> get(int port, String path) {
        return send(request(port, path));
    }

    private HttpResponse<String> send(HttpRequest.Builder request) {
        return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    private static JsonNode json(HttpResponse<String> response) {
        assertThat(response.statusCode()).as(response.body()).isBetween(200, 201);
        return JsonMapper.shared().readTree(response.body());
    }
}
