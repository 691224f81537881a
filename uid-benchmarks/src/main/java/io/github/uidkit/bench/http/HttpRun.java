package io.github.uidkit.bench.http;

import io.github.uidkit.runs.Service;
import io.github.uidkit.runs.Table;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Programs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The service beside a bare responder, under wrk. They take turns, and the median round counts. */
@Command(name = "http", description = "Measures the HTTP service with wrk (about 4 minutes).")
public final class HttpRun implements Callable<Integer> {
    @Option(names = "--seconds", description = "Of each measurement; 8 by default.")
    int seconds = 8;

    @Option(names = "--rounds", description = "Rounds after the warm-up; 5 by default.")
    int rounds = 5;

    private record Case(String label, String url, int ids, List<Double> rates, List<Double> tails) {
        Case(String label, String url, int ids) {
            this(label, url, ids, new ArrayList<>(), new ArrayList<>());
        }
    }

    @Override
    public Integer call() throws IOException {
        int port = Programs.freePort();
        Address store = Kind.POSTGRESQL.fresh();
        store.sql(
                "CREATE TABLE leaf_alloc (biz_tag VARCHAR(128) PRIMARY KEY, max_id BIGINT, step INT)",
                "INSERT INTO leaf_alloc VALUES ('order', 1, 2000)");
        try (Service bare = new Service(port, BareResponder.class.getName(), List.of(Integer.toString(port)));
                Service uid = Service.uid(Programs.freePort(), store.settings(), "--leaf-table", "leaf_alloc")) {
            List<Case> cases = List.of(
                    new Case("Bare Netty responder", bare.url("/"), 1),
                    new Case("One ID", uid.url("/v1/ids/default"), 1),
                    new Case("Leaf's segment route", uid.url("/api/segment/get/order"), 1),
                    new Case("1,000 IDs", uid.url("/v1/ids/default?count=1000"), 1000));
            for (int round = 0; round <= rounds; round++) {
                for (Case each : cases) {
                    measure(each, round > 0);
                }
            }
            Table table = new Table(
                    "64 connections", "Requests a second", "IDs a second", "p99, ms", "Of the bare responder");
            cases.forEach(each -> table.row(
                    each.label,
                    median(each.rates),
                    median(each.rates) * each.ids,
                    median(each.tails),
                    median(each.rates) / median(cases.get(0).rates)));
            return 0;
        }
    }

    private void measure(Case each, boolean counts) {
        String report = Programs.run(List.of(
                Programs.find("wrk").toString(),
                "-t1",
                "-c64",
                "-d" + seconds,
                "--timeout",
                "10s",
                "--latency",
                each.url));
        Matcher figures = Pattern.compile("(?s).* 99%\\s+([\\d.]+)(us|ms|s).*Requests/sec:\\s+([\\d.]+).*")
                .matcher(report);
        if (!figures.matches() || report.contains("Non-2xx") || report.contains("Socket errors")) {
            throw new IllegalStateException(report);
        }
        if (counts) {
            each.rates.add(Double.valueOf(figures.group(3)));
            each.tails.add(Double.parseDouble(figures.group(1))
                    * (figures.group(2).equals("us") ? 1e-3 : figures.group(2).equals("s") ? 1e3 : 1));
        }
    }

    private static double median(List<Double> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }
}
