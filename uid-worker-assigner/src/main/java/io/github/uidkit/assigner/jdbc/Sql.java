package io.github.uidkit.assigner.jdbc;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** SQL text and the values bound to it. Only table and column names, which are checked to be plain, are ever spliced in. */
record Sql(String text, List<Object> values) {
    static Sql of(String text, Object... values) {
        return new Sql(text, List.of(values));
    }

    static <T> Sql join(String separator, Collection<T> items, Function<T, Sql> part) {
        List<Sql> parts = items.stream().map(part).toList();
        return new Sql(
                parts.stream().map(Sql::text).collect(Collectors.joining(separator)),
                parts.stream().flatMap(each -> each.values.stream()).toList());
    }

    /** One query from a query for each item. The function is given the text that selects the item's index. */
    static <T> Sql union(List<T> items, BiFunction<String, T, Sql> query) {
        return join(
                " UNION ALL ",
                IntStream.range(0, items.size()).boxed().toList(),
                i -> query.apply("SELECT " + i + " AS item", items.get(i)));
    }

    /** An expression that gives each item's row its own value, or just the value if they all have the same. */
    static <T> Sql choose(List<T> items, Function<T, Sql> row, Function<T, Sql> value) {
        return items.stream().map(value).distinct().count() == 1
                ? value.apply(items.get(0))
                : of("CASE")
                        .then(join(
                                "",
                                items,
                                item -> of(" WHEN ")
                                        .then(row.apply(item))
                                        .then(" THEN ")
                                        .then(value.apply(item))))
                        .then(" END");
    }

    Sql then(String more, Object... moreValues) {
        return then(of(more, moreValues));
    }

    Sql then(Sql more) {
        List<Object> all = new ArrayList<>(values);
        all.addAll(more.values);
        return new Sql(text + more.text, all);
    }
}
