package io.github.uidkit.server;

import static java.util.Objects.requireNonNull;

import io.github.uidkit.Uids;
import io.github.uidkit.decoder.Decoder;
import io.github.uidkit.decoder.Reading;
import io.github.uidkit.layout.BitsAllocator;
import io.github.uidkit.status.UidOrigin;
import io.github.uidkit.status.Verdict;
import io.github.uidkit.unstable.GeneratorInfo;
import io.github.uidkit.unstable.LeafTable;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The status page's box. It reads a value in every way that a generator could have written it, asks the store about each
 * reading, and shows those that the store does not rule out.
 */
final class Lookup implements AutoCloseable {
    /** Longer than most lines of a log, and short enough for a request line whatever its characters. */
    static final int LONGEST = 450;

    private static final int MOST_SHOWN = 12;
    private static final String MADE_BY = "made by";

    private final Uids uids;
    private final @Nullable LeafTable table;
    private final ExecutorService threads = Executors.newFixedThreadPool(4, new DefaultThreadFactory("uid-page", true));

    /**
     * What the box shows.
     *
     * @param error why the value is no ID of ours
     * @param warning what the reader must know before trusting the candidates
     * @param more how many further candidates are left out, if any
     */
    record View(
            @Nullable String error,
            @Nullable String warning,
            List<Candidate> candidates,
            @Nullable Integer more) {}

    /** A generator that may have made the value. It has a doubt unless the store has confirmed that it reserved the value. */
    record Candidate(@Nullable String doubt, List<Field> fields, List<Bits> bits) {}

    record Field(String label, Object value) {}

    record Bits(String field, int width, String digits) {}

    Lookup(Uids uids, @Nullable LeafTable table) {
        this.uids = uids;
        this.table = table;
    }

    /**
     * What is known of one reading.
     *
     * @param maker the process that reserved it; or a backfill or SQL, which serve every name that has its layout
     */
    private record Found(
            Decoder.Match match,
            @Nullable String doubt,
            @Nullable Field maker) {
        Object identity() {
            return maker != null && maker.label.equals(MADE_BY) ? List.of(maker, match.reading()) : this;
        }
    }

    /**
     * The future never fails. A store that is silent or in trouble rules nothing out.
     *
     * @param verdicts of every generator, from a look at the stores that begins with this call
     */
    CompletableFuture<View> view(String text, CompletableFuture<List<Roster.Entry>> verdicts) {
        List<Decoder.Match> matches;
        try {
            if (text.length() >= LONGEST) {
                throw new IllegalArgumentException(
                        "That is too long. Paste less, or give the whole text to uid parse.");
            }
            matches = new Decoder(uids).findIn(text);
        } catch (IllegalArgumentException e) {
            return CompletableFuture.completedFuture(new View(e.getMessage(), null, List.of(), null));
        }
        Map<Decoder.Match, CompletableFuture<List<Found>>> asked = new LinkedHashMap<>();
        matches.forEach(match -> asked.put(match, CompletableFuture.supplyAsync(() -> confirm(match), threads)));
        LeafTable rows = table;
        Stream.concat(
                        Stream.of(text),
                        matches.stream().map(match -> match.reading().id()))
                .filter(id -> rows != null && text.contains(id) && id.matches("[1-9]\\d{0,17}"))
                .forEach(id -> asked.computeIfAbsent(
                        leafRow("*", id),
                        any -> CompletableFuture.supplyAsync(
                                () -> requireNonNull(rows).tagsPast(Long.parseLong(id)).stream()
                                        .map(tag -> new Found(leafRow(tag, id), null, null))
                                        .toList(),
                                threads)));
        giveUpOnSilence(asked.values(), 0);
        return CompletableFuture.allOf(asked.values().toArray(CompletableFuture<?>[]::new))
                .exceptionally(eachIsHandledBelow -> null)
                .thenCombine(
                        verdicts,
                        (done, all) -> summarise(
                                text,
                                matches,
                                asked.entrySet().stream()
                                        .flatMap(each -> each
                                                .getValue()
                                                .handle((found, thrown) -> thrown != null
                                                        ? unconfirmed(
                                                                each.getKey(),
                                                                Objects.requireNonNullElse(thrown.getCause(), thrown)
                                                                        .getMessage())
                                                        : found.isEmpty() ? unlessInTrouble(each.getKey(), all) : found)
                                                .join()
                                                .stream())
                                        .toList()));
    }

    /** Waits for as long as answers keep coming, however many generators there are. A question that is given up is never asked. */
    private static void giveUpOnSilence(Collection<CompletableFuture<List<Found>>> answers, long answeredBefore) {
        CompletableFuture.delayedExecutor(Roster.PATIENCE.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
                .execute(() -> {
                    long answered =
                            answers.stream().filter(CompletableFuture::isDone).count();
                    if (answered > answeredBefore) {
                        giveUpOnSilence(answers, answered);
                    } else {
                        answers.forEach(answer ->
                                answer.completeExceptionally(new TimeoutException("Its store has not answered.")));
                    }
                });
    }

    private List<Found> confirm(Decoder.Match match) {
        Reading reading = match.reading();
        if (reading.kind() == Reading.Kind.UUID) {
            return List.of(new Found(match, "No store records UUIDs, so any program may have made this one.", null));
        }
        if (uids.unstable().verdict(match.name()).state() == Verdict.State.NOT_SERVED) {
            return List.of();
        }
        GeneratorInfo generator = uids.unstable().describe(match.name());
        if (reading.kind() != Reading.Kind.TIMED) {
            // A series with a date begins each later period at 1.
            boolean belowStart = !reading.fields().containsKey("period")
                    && Long.parseLong(reading.fields()
                                    .getOrDefault("number", reading.id())
                                    .toString())
                            < generator.start();
            String doubt = "Not confirmed. It is below its start, so it was issued only if that was lower then.";
            return uids.unstable().hasReserved(match.name(), reading.id())
                    ? List.of(new Found(match, belowStart ? doubt : null, null))
                    : List.of();
        }
        if (generator.fixedWorker() >= 0) {
            return Objects.equals(reading.fields().get("worker"), generator.fixedWorker())
                    ? unconfirmed(match, "It has this server's fixed worker number, whose IDs no store records.")
                    : List.of();
        }
        long id = Long.parseLong(reading.id());
        Optional<UidOrigin> origin = id > generator.minId() ? uids.whois(match.name(), id) : Optional.empty();
        // A row of WORKER_NODE has no dates, so it would vouch for any number that happens to hold its worker.
        return origin
                .filter(known ->
                        known.since().isPresent() || known.backfilled() || reading.trust() != Reading.Trust.UNLIKELY)
                .map(known -> known.madeInSql()
                        ? new Found(
                                match,
                                "Not confirmed. No store records the IDs that SQL makes.",
                                new Field(MADE_BY, "SQL"))
                        : new Found(
                                match,
                                null,
                                known.backfilled()
                                        ? new Field(MADE_BY, "a backfill")
                                        : new Field("host", known.host() + ", process " + known.process())))
                .stream()
                .toList();
    }

    /** A store that was retired or set back does not know all that its generators have issued. */
    private static List<Found> unlessInTrouble(Decoder.Match match, List<Roster.Entry> all) {
        return all.stream()
                .filter(entry -> match.name().endsWith("*")
                        ? entry.name().startsWith(Roster.LEAF_PREFIX)
                        : entry.name().equals(match.name()))
                .map(Roster.Entry::verdict)
                .filter(verdict -> verdict.state() != Verdict.State.NOT_SERVED)
                .flatMap(verdict -> verdict.problem().stream())
                .findFirst()
                .map(problem -> unconfirmed(match, problem))
                .orElse(List.of());
    }

    /** Any word of the right length reads as a counter's number, so that number is not shown without the store's word. */
    private static List<Found> unconfirmed(Decoder.Match match, @Nullable String why) {
        Reading reading = match.reading();
        Reading shown = reading.kind() == Reading.Kind.NUMBER
                ? new Reading(reading.kind(), Map.of(), reading.trust(), "")
                : reading;
        String doubt = "Not confirmed. " + why + (reading.doubt().isEmpty() ? "" : " It " + reading.doubt() + ".");
        return reading.trust() == Reading.Trust.UNLIKELY
                ? List.of()
                : List.of(new Found(new Decoder.Match(match.name(), shown), doubt, null));
    }

    private View summarise(String text, List<Decoder.Match> matches, List<Found> found) {
        Optional<String> slip = new Decoder(uids).slipIn(text);
        if (found.isEmpty()) {
            String why = matches.stream()
                    .map(Decoder.Match::reading)
                    .filter(reading -> reading.kind() == Reading.Kind.TIMED && text.contains(reading.id()))
                    .min(Comparator.comparing(Reading::trust))
                    .map(reading -> reading.doubt().isEmpty()
                            ? ", unless a restore has lost its record, or another host made it with a fixed worker number."
                            : ". As a time-based ID, it " + reading.doubt() + ".")
                    .orElse(". No generator of this server has reserved it.");
            return new View(slip.orElse("\"" + text + "\" is no ID of ours as it stands" + why), null, List.of(), null);
        }
        List<Candidate> all = found.stream()
                .sorted(Comparator.comparing(each -> each.doubt != null))
                .collect(Collectors.groupingBy(Found::identity, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(this::candidate)
                .toList();
        return new View(
                null,
                slip.orElse(all.size() > 1 ? "Any of these " + all.size() + " may be meant." : null),
                all.stream().limit(MOST_SHOWN).toList(),
                all.size() > MOST_SHOWN ? all.size() - MOST_SHOWN : null);
    }

    private static Decoder.Match leafRow(String tag, String id) {
        return new Decoder.Match(
                Roster.LEAF_PREFIX + tag, new Reading(Reading.Kind.NUMBER, Map.of("id", id), Reading.Trust.SURE, ""));
    }

    private Candidate candidate(List<Found> alike) {
        Found first = alike.get(0);
        String name = first.match.name();
        Reading reading = first.match.reading();
        List<Field> fields = new ArrayList<>();
        if (reading.kind() != Reading.Kind.UUID) {
            fields.add(new Field(
                    "generator",
                    alike.stream().map(each -> each.match.name()).distinct().collect(Collectors.joining(" or "))));
        }
        if (first.maker != null) {
            fields.add(first.maker);
        }
        reading.fields()
                .forEach((label, value) -> fields.add(new Field(
                        label.equals("id") ? "ID" : label,
                        value instanceof Instant time
                                ? StatusPage.format(
                                        time, uids.unstable().describe(name).zone())
                                : value)));
        fields.remove(new Field("datacenter", 0L));
        return new Candidate(
                first.doubt,
                fields,
                reading.kind() == Reading.Kind.TIMED
                        ? bits(uids.layout(name).bits(), Long.parseLong(reading.id()))
                        : List.of());
    }

    private static List<Bits> bits(BitsAllocator bits, long id) {
        String binary = "0".repeat(Long.numberOfLeadingZeros(id | 1)) + Long.toBinaryString(id);
        List<Bits> drawn = new ArrayList<>();
        int at = Long.SIZE - bits.totalBits();
        for (Map.Entry<String, Integer> field : List.of(
                Map.entry("time", bits.timeBits()),
                Map.entry("datacenter", bits.datacenterBits()),
                Map.entry("worker", bits.workerBits()),
                Map.entry("sequence", bits.seqBits()),
                Map.entry("shard", bits.shardBits()))) {
            int width = field.getValue();
            if (width > 0) {
                drawn.add(new Bits(field.getKey(), width, binary.substring(at, at + width)));
            }
            at += width;
        }
        return drawn;
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
