package io.github.uidkit.internal.issue;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CallTest {
    @Test
    void callThatIsFilledAcrossTwoPeriodsWritesEachNumberInItsOwn() {
        Call call = new Call(3, "");
        call.spell(number -> "2026-" + number);
        call.add(1, 2, 1);
        call.spell(number -> "2027-" + number);
        call.add(1, 1, 1);
        assertThat(call.texts()).containsExactly("2026-1", "2026-2", "2027-1");
    }
}
