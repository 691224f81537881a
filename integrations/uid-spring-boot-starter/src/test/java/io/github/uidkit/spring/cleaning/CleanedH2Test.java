package io.github.uidkit.spring.cleaning;

import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

class CleanedH2Test extends CleaningSuite {
    private static Address database;

    @DynamicPropertySource
    static void configure(DynamicPropertyRegistry properties) {
        database = Shop.migrated(Kind.H2);
        Shop.configure(properties, database);
    }

    @Override
    Address database() {
        return database;
    }
}
