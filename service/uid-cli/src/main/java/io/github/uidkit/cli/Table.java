package io.github.uidkit.cli;

import java.util.List;
import java.util.Locale;

/** Lines of left-aligned columns, which can be printed as they come. */
final class Table {
    private Table() {}

    static String header(List<Integer> widths, List<String> columns) {
        return row(widths, columns).toUpperCase(Locale.ROOT);
    }

    static String row(List<Integer> widths, List<?> cells) {
        StringBuilder line = new StringBuilder(128);
        for (int i = 0; i < cells.size(); i++) {
            String text = cells.get(i).toString();
            line.append(text);
            for (int at = Math.min(text.length(), widths.get(i)); at < widths.get(i) + 2; at++) {
                line.append(' ');
            }
        }
        return line.toString().stripTrailing();
    }
}
