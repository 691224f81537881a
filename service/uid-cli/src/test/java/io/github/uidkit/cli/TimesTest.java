package io.github.uidkit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-12-25T09:30:00Z",
                "2026-12-25T00:00:10Z",
                "2026-07-01T09:30:00.100Z",
                "2026-12-25T09:30:00.001Z",
                "1582-10-15T00:00:00.0000001Z",
                "+12026-12-25T09:30:59.990Z"
            })
    void timeIsWrittenAsTheIsoFormatterWritesIt(Instant time) {
        for (String name : List.of("UTC", "Asia/Shanghai", "America/St_Johns")) {
            ZoneId zone = ZoneId.of(name);
            assertThat(Times.format(time, zone))
                    .isEqualTo(DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time.atZone(zone)));
        }
    }
}
