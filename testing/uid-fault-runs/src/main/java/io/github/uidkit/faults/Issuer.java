package io.github.uidkit.faults;

import io.github.uidkit.Uids;
import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.runs.Pace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongSupplier;

/** The process under test: a thread for each generator takes IDs and writes them to a journal. */
final class Issuer {
    static final int REFUSED = 2;

    private Issuer() {}

    /** Takes the settings file, the directory for journals, and the generators' names. */
    public static void main(String[] arguments) throws IOException {
        // A generator that trusts its store may be found damaged, which must not keep the others from starting.
        try (Uids uids =
                Uids.builder().load(Path.of(arguments[0])).startOnFirstUse().build()) {
            for (String name : List.of(arguments).subList(2, arguments.length)) {
                GeneratorType type = uids.unstable().type(name);
                LongSupplier ids = type == GeneratorType.SERIAL || name.startsWith(LossRun.TRUSTING)
                        ? () -> Long.parseLong(uids.next(name))
                        : uids.unstable().numbers(name)::getUID;
                Journal journal = new Journal(Path.of(arguments[1], name));
                Pace pace = new Pace(
                        type != GeneratorType.COUNTER && type != GeneratorType.SERIAL
                                ? 10_000
                                : arguments.length == 3 ? 1000 : 10);
                Thread thread = new Thread(() -> {
                    while (true) {
                        pace.await();
                        journal.call(ids);
                    }
                });
                thread.setDaemon(true);
                thread.start();
            }
            // The parent holds standard input open for as long as it lives.
            System.in.readAllBytes();
        } catch (UidSettingsException e) {
            System.err.println(e.getMessage());
            System.exit(REFUSED);
        }
    }
}
