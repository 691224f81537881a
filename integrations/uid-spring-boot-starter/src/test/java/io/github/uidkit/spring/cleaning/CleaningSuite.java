package io.github.uidkit.spring.cleaning;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.Uids;
import io.github.uidkit.servers.Address;
import java.time.Duration;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.ApplicationContext;
import org.springframework.test.annotation.DirtiesContext;

/** A suite in Spring's test context, whose tests each begin by emptying the database. Most truncate, and some have Flyway drop every table. */
@SpringBootTest(classes = Shop.class)
@DirtiesContext
abstract class CleaningSuite {
    private static final int TESTS_TO_A_DROP = 10;

    @Autowired
    ApplicationContext context;

    @Autowired
    Uids uids;

    abstract Address database();

    @RepeatedTest(200)
    void everyGeneratorServesAtOnce(RepetitionInfo test) {
        if (test.getCurrentRepetition() % TESTS_TO_A_DROP == 0) {
            Flyway flyway = Shop.flyway(database());
            flyway.clean();
            flyway.migrate();
        } else {
            Shop.truncate(database());
        }

        for (String name : uids.unstable().names()) {
            long began = System.nanoTime();
            uids.next(name);
            assertThat(Duration.ofNanos(System.nanoTime() - began)).as(name).isLessThan(Duration.ofSeconds(1));
        }
        for (int i = 0; i < 3; i++) {
            Shop.sell(context);
        }

        assertThat(database().sql("SELECT id FROM sale")).hasSize(3);
    }
}
