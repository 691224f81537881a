package io.github.uidkit.server;

import com.github.mustachejava.DefaultMustacheFactory;
import com.github.mustachejava.Mustache;
import com.github.mustachejava.util.HtmlEscaper;
import io.github.uidkit.decoder.Decoder;
import io.github.uidkit.status.Finding;
import io.github.uidkit.status.Verdict.State;
import io.netty.util.AsciiString;
import java.io.InputStreamReader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one page for a person. It asks the stores before it answers, issues no ID, and loads nothing from elsewhere. */
final class StatusPage implements AutoCloseable {
    private static final Mustache TEMPLATE = new DefaultMustacheFactory(name -> new InputStreamReader(
                    Objects.requireNonNull(StatusPage.class.getResourceAsStream(name)), StandardCharsets.UTF_8))
            .compile("status.html");
    private static final AsciiString HTML = AsciiString.cached("text/html;charset=UTF-8");
    private static final int MOST_NAMED = 3;

    private final Roster roster;
    private final Lookup lookup;
    private final SetUpCheck setUp;
    private final String escapedOptions;

    /**
     * What the template shows. Exactly one of {@code details}, {@code outsider} and {@code login} is set.
     *
     * @param nonce lets the page's own script run, and no other
     * @param now null on a page that does not update itself
     */
    record View(
            String tone,
            String headline,
            String nonce,
            @Nullable String now,
            @Nullable Details details,
            @Nullable Outsider outsider,
            boolean login) {}

    /** What a caller with no token is told on an open server. */
    record Outsider(boolean mayLogIn) {}

    record Details(
            String id,
            int longest,
            Lookup.@Nullable View lookup,
            List<Group> groups,
            boolean namesCommand,
            @Nullable SetUp setUp,
            Function<String, String> prose) {}

    /** Generators that share a store share its problem, so that is said once, above them all. */
    record Group(@Nullable String problem, List<GeneratorRow> rows) {}

    record SetUp(String age, List<Line> troubles, List<Line> passed, int passedCount) {}

    record Line(String level, String finding) {}

    StatusPage(Roster roster, String settingsOptions) {
        StringWriter escaped = new StringWriter();
        HtmlEscaper.escape(settingsOptions, escaped);
        escapedOptions = escaped.toString();
        this.roster = roster;
        lookup = new Lookup(roster.uids(), roster.table());
        setUp = new SetUpCheck(roster.uids());
    }

    /** What a browser shows after a login that failed. */
    static Reply refusal() {
        return render(401, new View("dead", "This page needs a token.", nonce(), null, null, null, true))
                .with("WWW-Authenticate", "Basic realm=\"uid\"");
    }

    static String format(Instant time, ZoneId zone) {
        return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time.atZone(zone));
    }

    /** The page for a caller with no token on an open server, which says no more than {@code /health} does. */
    CompletableFuture<Reply> healthOnly(boolean mayLogIn, boolean stopping) {
        return roster.ask(Roster.PATIENCE).thenApply(all -> {
            boolean healthy = !stopping && Roster.isHealthy(all);
            String headline = stopping
                    ? "The server is stopping."
                    : healthy ? "The server is up." : "A generator cannot issue IDs.";
            return render(
                    200,
                    new View(healthy ? "well" : "dead", headline, nonce(), now(), null, new Outsider(mayLogIn), false));
        });
    }

    CompletableFuture<Reply> answer(Request request, boolean stopping) {
        String id = Decoder.trim(request.parameter("id").orElse(""));
        CompletableFuture<List<Roster.Entry>> all = roster.ask(Roster.PATIENCE);
        CompletableFuture<Optional<SetUpCheck.Checked>> checked = setUp.within(Roster.PATIENCE);
        CompletableFuture<Optional<Lookup.View>> found = id.isEmpty()
                ? CompletableFuture.completedFuture(Optional.empty())
                : lookup.view(id, all).thenApply(Optional::of);
        return CompletableFuture.allOf(all, checked, found)
                .thenApply(ready ->
                        page(all.join(), checked.join(), id, found.join().orElse(null), stopping));
    }

    private Reply page(
            List<Roster.Entry> all,
            Optional<SetUpCheck.Checked> checked,
            String id,
            Lookup.@Nullable View found,
            boolean stopping) {
        List<String> lines = new ArrayList<>(stopping ? List.of("The server is stopping.") : List.of());
        name(all, State.UNABLE).ifPresent(names -> lines.add("Cannot issue: " + names + "."));
        boolean dead = !lines.isEmpty();
        name(all, State.ON_RESERVE, State.WARNING)
                .ifPresent(names -> lines.add("Still issuing, but in trouble: " + names + "."));
        name(all, State.UNKNOWN).ifPresent(names -> lines.add("Not looked at yet: " + names + "."));
        if (lines.isEmpty() && all.stream().noneMatch(entry -> entry.verdict().canIssue())) {
            lines.add("No generator is served here.");
        }
        if (lines.isEmpty()) {
            checked.stream()
                    .flatMap(StatusPage::troubles)
                    .findFirst()
                    .ifPresent(worst -> lines.add("IDs are being issued, but check the " + worst.subject() + "."));
        }
        boolean namesCommand = all.stream()
                .anyMatch(entry -> entry.verdict().problem().orElse("").contains("`uid "));
        return render(
                200,
                new View(
                        dead ? "dead" : lines.isEmpty() ? "well" : "reserve",
                        lines.isEmpty() ? "All is well." : String.join(" ", lines),
                        nonce(),
                        now(),
                        new Details(
                                id,
                                Lookup.LONGEST,
                                found,
                                groups(all),
                                namesCommand,
                                checked.map(StatusPage::setUp).orElse(null),
                                this::prose),
                        null,
                        false));
    }

    /** Takes a message that the template has escaped, and shows each command in it as code, with this server's settings. */
    private String prose(String html) {
        return html.replaceAll("&#96;(.*?)&#96;", "<code>$1</code>")
                .replace(ServerOptions.ANY_SETTINGS, escapedOptions);
    }

    /** The worst state comes first, whatever problem it shares with a better one. */
    private static List<Group> groups(List<Roster.Entry> all) {
        Map<Map.Entry<State, Optional<String>>, List<GeneratorRow>> alike = all.stream()
                .sorted(Comparator.comparing(
                                (Roster.Entry entry) -> entry.verdict().state())
                        .thenComparing(StatusPage::isUnusedDefault))
                .collect(Collectors.groupingBy(
                        entry -> Map.entry(
                                entry.verdict().state(), entry.verdict().problem()),
                        LinkedHashMap::new,
                        Collectors.mapping(GeneratorRow::of, Collectors.toList())));
        List<Group> groups = new ArrayList<>();
        alike.forEach((shared, rows) -> {
            String problem = shared.getValue().orElse(null);
            if (groups.isEmpty() || !Objects.equals(problem, groups.get(groups.size() - 1).problem)) {
                groups.add(new Group(problem, new ArrayList<>()));
            }
            groups.get(groups.size() - 1).rows.addAll(rows);
        });
        return groups;
    }

    private static boolean isUnusedDefault(Roster.Entry entry) {
        return entry.name().equals("default") && !entry.verdict().reliedOn();
    }

    private static Optional<String> name(List<Roster.Entry> all, State... states) {
        boolean othersAreInTrouble = all.stream()
                .anyMatch(entry ->
                        !isUnusedDefault(entry) && entry.verdict().state().compareTo(State.WARNING) <= 0);
        List<String> names = all.stream()
                .filter(entry -> List.of(states).contains(entry.verdict().state()))
                .filter(entry -> !(othersAreInTrouble && isUnusedDefault(entry)))
                .map(Roster.Entry::name)
                .toList();
        String more = names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "";
        return names.stream()
                .limit(MOST_NAMED)
                .reduce((some, next) -> some + ", " + next)
                .map(some -> some + more);
    }

    private static Stream<Finding> troubles(SetUpCheck.Checked checked) {
        return checked.findings().stream()
                .filter(finding -> finding.level() != Finding.Level.OK)
                .sorted(Comparator.comparing(Finding::level).reversed());
    }

    private static SetUp setUp(SetUpCheck.Checked checked) {
        List<Line> passed = checked.findings().stream()
                .filter(finding -> finding.level() == Finding.Level.OK)
                .map(StatusPage::line)
                .toList();
        return new SetUp(
                GeneratorRow.span(Duration.between(checked.at(), Instant.now()).abs()),
                troubles(checked).map(StatusPage::line).toList(),
                passed,
                passed.size());
    }

    private static Line line(Finding finding) {
        return new Line(finding.level().name().toLowerCase(Locale.ROOT), finding.toString());
    }

    private String now() {
        return format(
                Instant.now().truncatedTo(ChronoUnit.SECONDS),
                roster.uids().unstable().describe("default").zone());
    }

    private static String nonce() {
        return UUID.randomUUID().toString();
    }

    private static Reply render(int status, View view) {
        return new Reply(
                        status, HTML, TEMPLATE.execute(new StringWriter(), view).toString())
                .with(
                        "Content-Security-Policy",
                        "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'; connect-src 'self'; script-src 'nonce-"
                                + view.nonce + "'");
    }

    @Override
    public void close() {
        lookup.close();
        setUp.close();
    }
}
