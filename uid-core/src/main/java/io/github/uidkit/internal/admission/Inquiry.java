package io.github.uidkit.internal.admission;

import io.github.uidkit.internal.runtime.Context;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** One generator's questions to its databases, in one look. */
final class Inquiry {
    final Context context;
    final Numbers numbers;
    final List<Probe> probes;

    /** The application's main database, if that is not the store. */
    final @Nullable DataSource source;

    /** Present if an earlier store is to be looked for in that database. */
    final Optional<Numbers.EarlierRows> earlierRows;

    volatile Answer earlierStore = Answer.NOTHING;

    /** Runs on any thread, when some columns may have answered while others have not. */
    volatile Runnable onNews = () -> {};

    /** Completes when every database has answered or failed. */
    final CompletableFuture<Boolean> done = new CompletableFuture<>();

    Inquiry(
            Context context,
            Numbers numbers,
            List<Columns.Located> columns,
            @Nullable DataSource source,
            boolean nameIsNew) {
        this.context = context;
        this.numbers = numbers;
        this.source = source;
        Form form = numbers.form();
        probes = columns.stream().map(column -> new Probe(column, form)).toList();
        earlierRows = nameIsNew && source != null && numbers instanceof Numbers.Counted counted
                ? counted.earlierRows()
                : Optional.empty();
        if (earlierRows.isPresent()) {
            earlierStore = new Answer.Unknown("has not answered yet", false);
        }
        probes.stream()
                .filter(probe -> !probe.name().isSound())
                .forEach(probe ->
                        probe.answer = new Answer.Absent("its name has characters that UidKit does not put into SQL"));
    }

    /** Where a probe's column is; empty for the store's own database. */
    Optional<DataSource> databaseOf(Probe probe) {
        return Optional.ofNullable(probe.column.database() == null ? source : probe.column.database());
    }

    long openProbes() {
        return probes.stream().filter(Probe::isOpen).count();
    }

    /** The limit for one statement that is slow. */
    int mostSeconds() {
        return (int) Math.max(1, context.timeout().toSeconds());
    }
}
