package io.github.uidkit.cli;

import com.fasterxml.uuid.impl.UUIDUtil;
import com.google.gson.JsonObject;
import io.github.uidkit.Uids;
import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.counter.SerialParts;
import io.github.uidkit.counter.internal.SerialSettings;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.layout.UidFormat;
import io.github.uidkit.layout.UidParts;
import io.github.uidkit.worker.internal.TimedSettings;
import java.io.StringReader;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "parse",
        description = "Decodes IDs, UUIDs or serial numbers, from the arguments or standard input. It needs no store.")
final class ParseCommand extends UidCommand {
    private static final Pattern UUID_TEXT =
            Pattern.compile("(?i)(?:urn:uuid:|\\{)?(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})}?");

    @Option(names = "--json", description = "Prints one JSON object a line: for an ID, what parseUID returns.")
    private boolean json;

    @Option(
            names = "--format",
            paramLabel = "FORM",
            description = "How the IDs are written: decimal (default), base32 or base62.")
    private UidFormat format = UidFormat.DECIMAL;

    @Parameters(paramLabel = "ID", description = "Values, or lists of them. With none, standard input is read.")
    private List<String> values = new ArrayList<>();

    private String header = "";

    ParseCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    int run(Uids uids) {
        IdReader.requireNumbers(format, uids.type(name));
        SerialSettings serial = settings().serial();
        IdSieve sieve = new IdSieve(terminal, this::read);
        IdReader reader = new IdReader(
                serial != null
                        && IdReader.hasSeparator(serial.pattern().toString().replaceAll("[{}]", "")),
                sieve::line);
        if (values.isEmpty()) {
            reader.read(terminal.input(), line -> "line " + line);
        }
        for (int i = 0; i < values.size(); i++) {
            String place = "argument " + (i + 1);
            reader.read(new StringReader(values.get(i)), line -> place);
        }
        return sieve.finish();
    }

    private IdSieve.Value read(String text) {
        Matcher uuid = UUID_TEXT.matcher(text);
        SerialSettings serial = settings().serial();
        TimedSettings timed = settings().timed();
        if (uuid.matches()) {
            return new IdSieve.Value(text, false, () -> printUuid(UUID.fromString(uuid.group(1))));
        }
        if (serial != null) {
            SerialParts parts = serial.pattern().parse(text);
            return new IdSieve.Value("serial " + text, false, () -> printSerial(text, parts));
        }
        long id = IdReader.number(text, format);
        if (timed != null) {
            Instant epoch = timed.layout().epoch();
            boolean early = timed.layout().decode(id).time().isBefore(epoch.plus(Duration.ofHours(1)));
            return new IdSieve.Value(
                    text,
                    early && Instant.now().isAfter(epoch.plus(Duration.ofDays(1))),
                    () -> printId(timed.layout(), id));
        }
        if (settings().type() == GeneratorType.UUID || format == UidFormat.DECIMAL) {
            throw new IllegalArgumentException(id + " cannot be decoded: the numbers of generator "
                    + settings().name() + " have no fields. Check --name.");
        }
        return new IdSieve.Value(text, false, () -> print(List.of("UID"), List.of(19), List.of(Long.toString(id))));
    }

    private void printId(Layout layout, long id) {
        UidParts parts = layout.decode(id);
        if (json) {
            terminal.print(layout.parseUID(id));
        } else if (layout.bits().datacenterBits() > 0) {
            print(
                    List.of("UID", "time", "datacenter", "worker", "sequence"),
                    List.of(19, 29, 10, 7, 8),
                    List.of(id, time(parts.time()), parts.datacenter(), parts.worker(), parts.sequence()));
        } else {
            print(
                    List.of("UID", "time", "worker", "sequence"),
                    List.of(19, 29, 7, 8),
                    List.of(id, time(parts.time()), parts.worker(), parts.sequence()));
        }
    }

    private void printUuid(UUID uuid) {
        boolean timed = uuid.variant() == 2 && Set.of(1, 6, 7).contains(uuid.version());
        print(
                List.of("UUID", "version", "timestamp"),
                List.of(36, 7, 9),
                List.of(
                        uuid,
                        uuid.version(),
                        timed ? time(Instant.ofEpochMilli(UUIDUtil.extractTimestamp(uuid))) : ""));
    }

    private void printSerial(String value, SerialParts parts) {
        int columns = parts.key().isPresent() ? 4 : 3;
        print(
                List.of("serial", "period", "number", "key").subList(0, columns),
                List.of(value.length(), 19, 6, 3),
                List.of(
                                value,
                                parts.period().map(Object::toString).orElse(""),
                                parts.number(),
                                parts.key().orElse(""))
                        .subList(0, columns));
    }

    private String time(Instant time) {
        return Times.format(time, settings().zone());
    }

    private void print(List<String> columns, List<Integer> widths, List<?> cells) {
        if (json) {
            JsonObject object = new JsonObject();
            IntStream.range(0, columns.size())
                    .forEach(
                            i -> object.addProperty(columns.get(i), cells.get(i).toString()));
            terminal.print(object);
            return;
        }
        if (!header.equals(columns.get(0))) {
            header = columns.get(0);
            terminal.print(Table.header(widths, columns));
        }
        terminal.print(Table.row(widths, cells));
    }
}
