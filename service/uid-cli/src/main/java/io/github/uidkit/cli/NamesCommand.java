package io.github.uidkit.cli;

import com.google.gson.stream.JsonWriter;
import io.github.uidkit.Uids;
import io.github.uidkit.status.StoredName;
import java.io.IOException;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "names",
        description = "Lists every name in the store, and where each counter and serial stands. It writes nothing.")
final class NamesCommand extends UidCommand {
    /** A serial with more keys than this shows only their number; the JSON has them all. */
    private static final int MOST_KEYS_SHOWN = 5;

    @Option(names = "--json", description = "Prints one JSON array.")
    private boolean json;

    NamesCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    boolean usesStore() {
        return true;
    }

    @Override
    boolean coversEveryName() {
        return true;
    }

    @Override
    int run(Uids uids) {
        List<StoredName> names = uids.storedNames();
        if (json) {
            printJson(uids, names);
        } else if (names.isEmpty()) {
            terminal.note("No generator has used this store.");
        } else {
            printTable(names);
        }
        return 0;
    }

    private void printTable(List<StoredName> names) {
        boolean severalStores = names.stream().map(StoredName::store).distinct().count() > 1;
        List<Integer> widths = List.of(
                Math.max(
                        4,
                        names.stream()
                                .mapToInt(each -> each.name().length())
                                .max()
                                .orElse(0)),
                10,
                Math.max(
                        11,
                        names.stream()
                                .mapToInt(each -> each.generator().orElse("").length())
                                .max()
                                .orElse(0)),
                0);
        String store = "";
        for (StoredName each : names) {
            if (!each.store().equals(store)) {
                store = each.store();
                if (severalStores) {
                    terminal.print(store + ":");
                }
                terminal.print(Table.header(widths, List.of("name", "type", "in settings", "next")));
            }
            terminal.print(Table.row(
                    widths, List.of(each.name(), each.type(), each.generator().orElse("no"), next(each))));
        }
    }

    private static String next(StoredName stored) {
        List<StoredName.Position> positions = stored.positions();
        if (stored.positionCount() > positions.size()) {
            return stored.positionCount() + " keys (see --json)";
        }
        Map<Optional<LocalDateTime>, List<StoredName.Position>> byPeriod = positions.stream()
                .collect(Collectors.groupingBy(StoredName.Position::period, LinkedHashMap::new, Collectors.toList()));
        return byPeriod.entrySet().stream()
                .map(period -> inOnePeriod(period.getValue())
                        + period.getKey()
                                .map(start -> " in the period from " + start)
                                .orElse(""))
                .collect(Collectors.joining("; "));
    }

    private static String inOnePeriod(List<StoredName.Position> positions) {
        return positions.size() > MOST_KEYS_SHOWN
                ? positions.size() + " keys (see --json)"
                : positions.stream()
                        .map(position -> position.key().map(key -> key + "=").orElse("") + position.next())
                        .collect(Collectors.joining(", "));
    }

    /** A serial's keys may not fit in memory, so each is printed as it is read. */
    private void printJson(Uids uids, List<StoredName> names) {
        terminal.printInParts(json -> {
            json.beginArray();
            for (StoredName stored : names) {
                json.beginObject().name("name").value(stored.name());
                json.name("store").value(stored.store());
                json.name("type").value(stored.type());
                json.name("terms").value(stored.terms());
                json.name("generator").value(stored.generator().orElse(null));
                json.name("positions").beginArray();
                uids.forEachPosition(stored, position -> Terminal.write(json, same -> write(json, position)));
                json.endArray().endObject();
            }
            json.endArray();
        });
    }

    /** Numbers are text, since JavaScript would round a large one. */
    private static void write(JsonWriter json, StoredName.Position position) throws IOException {
        json.beginObject()
                .name("period")
                .value(position.period().map(LocalDateTime::toString).orElse(null));
        json.name("key").value(position.key().orElse(null));
        json.name("next").value(Long.toString(position.next())).endObject();
    }
}
