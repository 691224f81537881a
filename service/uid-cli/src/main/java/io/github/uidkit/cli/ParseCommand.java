package io.github.uidkit.cli;

import com.google.gson.JsonObject;
import io.github.uidkit.Uids;
import io.github.uidkit.decoder.Decoder;
import io.github.uidkit.decoder.Form;
import io.github.uidkit.decoder.IdSieve;
import io.github.uidkit.decoder.Reading;
import java.io.StringReader;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "parse",
        description = "Decodes IDs, UUIDs or serial numbers, from the arguments or standard input. It needs no store.")
final class ParseCommand extends UidCommand {
    private static final Map<String, Integer> WIDTHS =
            Map.of("UID", 19, "UUID", 36, "time", 29, "period", 19, "worker", 7);

    @Option(names = "--json", description = "Prints one JSON object a line: for an ID, what parseUID returns.")
    private boolean json;

    @Option(
            names = "--format",
            paramLabel = "FORM",
            description = "How the IDs are written: decimal (default), base32, base62 or public.")
    private Form format = Form.DECIMAL;

    @Parameters(paramLabel = "ID", description = "Values, or lists of them. With none, standard input is read.")
    private List<String> values = new ArrayList<>();

    private Reading.@Nullable Kind kind;
    private List<String> columns = List.of();
    private List<Integer> widths = List.of();
    private ZoneId zone = ZoneOffset.UTC;

    ParseCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    int run(Uids uids) {
        format.writer(uids, name);
        IdSieve sieve = new IdSieve(
                uids.unstable().describe(name),
                text -> read(uids, text),
                (text, reading) -> print(uids, reading),
                note -> {
                    terminal.flush();
                    terminal.note(note);
                });
        if (values.isEmpty()) {
            sieve.sift(terminal.input(), line -> "line " + line);
        }
        for (int i = 0; i < values.size(); i++) {
            String place = "argument " + (i + 1);
            sieve.sift(new StringReader(values.get(i)), line -> place);
        }
        return sieve.finish() ? 0 : 2;
    }

    private Reading read(Uids uids, String text) {
        Reading reading = new Decoder(uids).read(name, text, format);
        if (reading.kind() == Reading.Kind.NUMBER && format == Form.DECIMAL) {
            throw new IllegalArgumentException(text + " cannot be decoded: the numbers of generator "
                    + settings().name() + " have no fields. Check --name.");
        }
        return reading;
    }

    private void print(Uids uids, Reading reading) {
        if (json && reading.kind() == Reading.Kind.TIMED) {
            terminal.print(uids.layout(name).parseUID(Long.parseLong(reading.id())));
            return;
        }
        if (reading.kind() != kind) {
            beginTable(uids, reading);
        }
        List<String> cells = new ArrayList<>(columns.size());
        cells.add(reading.id());
        for (String column : columns.subList(1, columns.size())) {
            Object cell = reading.fields().getOrDefault(column.equals("timestamp") ? "time" : column, "");
            cells.add(cell instanceof Instant time ? Times.format(time, zone) : cell.toString());
        }
        if (json) {
            JsonObject object = new JsonObject();
            IntStream.range(0, columns.size()).forEach(i -> object.addProperty(columns.get(i), cells.get(i)));
            terminal.print(object);
        } else {
            terminal.print(Table.row(widths, cells));
        }
    }

    /** One generator's readings of one kind all have the same columns. */
    private void beginTable(Uids uids, Reading first) {
        kind = first.kind();
        zone = settings().zone();
        columns = new ArrayList<>(
                switch (first.kind()) {
                    case TIMED -> List.of("UID", "time", "datacenter", "worker", "sequence", "shard");
                    case NUMBER -> List.of("UID");
                    case SERIAL -> List.of("serial", "period", "number", "key");
                    case UUID -> List.of("UUID", "version", "timestamp");
                });
        columns.removeIf(column -> column.equals("datacenter")
                ? uids.layout(name).bits().datacenterBits() == 0
                : column.matches("shard|key") && !first.fields().containsKey(column));
        widths = columns.stream()
                .map(column -> WIDTHS.getOrDefault(column, (column.equals("serial") ? first.id() : column).length()))
                .toList();
        if (!json) {
            terminal.print(Table.header(widths, columns));
        }
    }
}
