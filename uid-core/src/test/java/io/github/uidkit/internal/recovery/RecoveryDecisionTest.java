package io.github.uidkit.internal.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.internal.recovery.RecoveryDecision.Outcome;
import io.github.uidkit.internal.recovery.RecoveryDecision.Rival;
import io.github.uidkit.internal.recovery.RecoveryDecision.Situation;
import io.github.uidkit.internal.recovery.RecoveryRecord.Trouble;
import io.github.uidkit.store.AfterFailover;
import io.github.uidkit.store.Incarnation;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every way through the decision, with no store. */
class RecoveryDecisionTest {
    private static final Incarnation HOME = new Incarnation("run 1", List.of("run 1", "timeline"), "home", "tables");
    private static final Map<String, Incarnation> SERVERS = Map.of(
            "same",
            HOME,
            "restarted",
            new Incarnation("run 2", List.of("run 2", "timeline"), "home", "tables"),
            "restored",
            new Incarnation("run 1", List.of("run 1", "timeline"), "home", "new tables"),
            "promoted",
            Incarnation.of("replica"),
            "blind",
            Incarnation.NONE);

    private static RecoveryRecord stored(String state) {
        RecoveryRecord sound = RecoveryRecord.first("id", HOME);
        return switch (state) {
            case "none", "sound" -> sound;
            case "planned" -> sound.planned("next", HOME, 1, new Loss.Plan("7", List.of()), Trouble.NONE);
            case "asked" -> sound.asking();
            case "left-for-rival" -> sound.on(Incarnation.of("rival")).with(Trouble.RIVALS, 0);
            default -> sound.with(Trouble.valueOf(state.toUpperCase(Locale.ROOT)), 0);
        };
    }

    /** The facts are words: counter, by-hand, abandoned, found-TROUBLE, rival-suspected, rival-proved, new-range and missed. */
    private static Situation situation(String state, String server, AfterFailover policy, List<String> facts) {
        RecoveryRecord stored = stored(state);
        Trouble found = facts.contains("found-damage")
                ? Trouble.DAMAGED
                : facts.contains("found-loss") ? Trouble.LOST : Trouble.NONE;
        Recoverer.Enrolment enrolment = new Recoverer.Enrolment(
                facts.contains("new-range") ? List.of("0-9/1") : List.of(), facts.contains("missed"));
        return new Situation(
                        stored,
                        !state.equals("none"),
                        stored.with(found, 0),
                        SERVERS.get(server),
                        policy,
                        facts.contains("counter"),
                        facts.contains("by-hand"),
                        facts.contains("abandoned"),
                        Rival.NONE,
                        enrolment)
                .with(
                        facts.contains("rival-suspected")
                                ? Rival.SUSPECTED
                                : facts.contains("rival-proved") ? Rival.PROVED : Rival.NONE);
    }

    @ParameterizedTest(name = "{0} record, {1} server, {2}, {3}: {4}")
    @CsvSource(delimiter = '|', textBlock = """
            # record       | server    | policy  | other facts            | outcome
            none           | same      | RECOVER | -                      | WRITE
            sound          | same      | RECOVER | -                      | PROCEED
            sound          | blind     | RECOVER | -                      | PROCEED
            sound          | same      | RECOVER | new-range              | WRITE
            sound          | restarted | STOP    | -                      | WRITE
            sound          | promoted  | RECOVER | -                      | PLAN
            sound          | restored  | RECOVER | -                      | PLAN
            sound          | promoted  | TRUST   | -                      | PROCEED
            sound          | promoted  | STOP    | -                      | REFUSE
            sound          | promoted  | STOP    | by-hand                | PLAN
            sound          | same      | TRUST   | by-hand                | PLAN
            sound          | same      | RECOVER | counter abandoned      | PLAN
            sound          | same      | STOP    | counter abandoned      | PLAN
            sound          | same      | TRUST   | counter abandoned      | PROCEED
            planned        | same      | STOP    | -                      | REPAIR
            planned        | promoted  | RECOVER | by-hand                | REPAIR
            sound          | same      | RECOVER | found-loss             | PLAN
            sound          | same      | STOP    | found-loss             | WRITE
            lost           | same      | STOP    | -                      | REFUSE
            lost           | same      | TRUST   | -                      | PROCEED
            asked          | same      | STOP    | -                      | PLAN
            asked          | same      | TRUST   | -                      | PLAN
            sound          | same      | STOP    | new-range missed       | PLAN
            sound          | same      | TRUST   | new-range missed       | WRITE
            sound          | same      | RECOVER | counter found-damage   | WRITE
            damaged        | same      | TRUST   | counter                | REFUSE
            damaged        | promoted  | RECOVER | counter                | REFUSE
            damaged        | same      | RECOVER | counter by-hand        | PLAN
            sound          | promoted  | RECOVER | rival-suspected        | WAIT
            sound          | promoted  | RECOVER | counter rival-proved   | WRITE
            sound          | promoted  | RECOVER | rival-proved           | PLAN
            rivals         | same      | RECOVER | counter                | REFUSE
            rivals         | same      | RECOVER | -                      | PROCEED
            left-for-rival | same      | RECOVER | -                      | PROCEED
            """)
    void decides(String state, String server, AfterFailover policy, String facts, Outcome outcome) {
        assertThat(RecoveryDecision.of(situation(state, server, policy, List.of(facts.split(" "))))
                        .outcome())
                .isEqualTo(outcome);
    }

    @Test
    void onlyAnOperatorClearsARival() {
        assertThat(situation("rivals", "promoted", AfterFailover.RECOVER, List.of())
                        .troubleAfterRecovery())
                .isEqualTo(Trouble.RIVALS);
        assertThat(situation("rivals", "promoted", AfterFailover.RECOVER, List.of("by-hand"))
                        .troubleAfterRecovery())
                .isEqualTo(Trouble.NONE);
    }
}
