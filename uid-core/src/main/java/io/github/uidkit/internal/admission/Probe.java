package io.github.uidkit.internal.admission;

import org.jspecify.annotations.Nullable;

/** One column's part in a look. The looking thread writes, and the store's thread reads. */
final class Probe {
    static final Answer PENDING = new Answer.Unknown(
            "has not answered yet: its table may be locked, or be large and have no index on that column", false);

    final Columns.Located column;
    final Form form;

    volatile @Nullable Definition definition;
    volatile Answer answer = PENDING;

    Probe(Columns.Located column, Form form) {
        this.column = column;
        this.form = form;
    }

    ColumnName name() {
        return column.name();
    }

    /** Whether trying again could give a better answer. */
    boolean isOpen() {
        return answer instanceof Answer.Unknown unknown && !unknown.lasts();
    }
}
