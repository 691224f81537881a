package io.github.uidkit.examples.shop;

import java.util.Collection;
import java.util.List;
import org.apache.shardingsphere.sharding.api.sharding.complex.ComplexKeysShardingAlgorithm;
import org.apache.shardingsphere.sharding.api.sharding.complex.ComplexKeysShardingValue;

/** An order's ID and its user's have the same lowest bits, so either alone finds the table. */
public final class LowBits implements ComplexKeysShardingAlgorithm<Long> {
    @Override
    public Collection<String> doSharding(Collection<String> tables, ComplexKeysShardingValue<Long> given) {
        List<String> chosen = given.getColumnNameAndShardingValuesMap().values().stream()
                .flatMap(Collection::stream)
                .map(value -> "orders_" + value % tables.size())
                .distinct()
                .toList();
        return chosen.isEmpty() ? tables : chosen;
    }
}
