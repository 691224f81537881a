package io.github.uidkit.spring.cleaning;

import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import org.junit.jupiter.api.Tag;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

@Tag("full")
class CleanedPostgresTest extends CleaningSuite {
    private static Address database;

    @DynamicPropertySource
    static void configure(DynamicPropertyRegistry properties) {
        database = Shop.migrated(Kind.POSTGRESQL);
        Shop.configure(properties, database);
    }

    @Override
    Address database() {
        return database;
    }
}
