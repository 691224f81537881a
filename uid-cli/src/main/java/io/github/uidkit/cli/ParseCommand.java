package io.github.uidkit.cli;

import com.fasterxml.uuid.impl.UUIDUtil;
import com.google.gson.JsonObject;
import io.github.uidkit.Uids;
import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.counter.SerialParts;
import io.github.uidkit.counter.internal.SerialPattern;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.layout.UidFormat;
import io.github.uidkit.layout.UidParts;
import io.github.uidkit.worker.internal.TimedSettings;
import java.io.StringReader;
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
    private long good;
    private long bad;

    ParseCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    int run(Uids uids) {
        IdReader.requireNumbers(format, uids.type(name));
        SerialPattern pattern = settings().pattern();
        IdReader reader = new IdReader(pattern != null && IdReader.hasSeparator(pattern.toString()), this::parse);
        if (values.isEmpty()) {
            reader.read(terminal.input(), line -> "line " + line);
        }
        for (int i = 0; i < values.size(); i++) {
            String place = "argument " + (i + 1);
            reader.read(new StringReader(values.get(i)), line -> place);
        }
        if (good + bad == 0) {
            terminal.note("The input holds no IDs.");
        }
        return bad == 0 ? 0 : 2;
    }

    /** A bad value is reported and the rest are still decoded, up to a point that means the wrong file. */
    private void parse(String place, String value) {
        try {
            Matcher uuid = UUID_TEXT.matcher(value);
            SerialPattern pattern = settings().pattern();
            if (uuid.matches()) {
                printUuid(UUID.fromString(uuid.group(1)));
            } else if (pattern != null) {
                printSerial(value, pattern.parse(value));
            } else {
                printId(IdReader.number(value, format));
            }
            good++;
        } catch (IllegalArgumentException e) {
            terminal.flush();
            terminal.note(place + ": " + e.getMessage());
            if (++bad == 100) {
                throw new IllegalArgumentException(
                        "Stopped after 100 bad values. Check that the input is a list of IDs.", e);
            }
        }
    }

    private void printId(long id) {
        TimedSettings timed = settings().timed();
        if (timed == null) {
            if (settings().type() == GeneratorType.UUID || format == UidFormat.DECIMAL) {
                throw new IllegalArgumentException(id + " cannot be decoded: the numbers of generator "
                        + settings().name() + " have no fields. Check --name.");
            }
            print(List.of("UID"), List.of(19), List.of(Long.toString(id)));
            return;
        }
        Layout layout = timed.layout();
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
        print(
                List.of("serial", "period", "number"),
                List.of(value.length(), 19, 6),
                List.of(value, parts.period().map(Object::toString).orElse(""), parts.number()));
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
