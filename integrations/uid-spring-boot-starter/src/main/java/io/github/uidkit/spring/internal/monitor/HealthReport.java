package io.github.uidkit.spring.internal.monitor;

import io.github.uidkit.Uids;
import io.github.uidkit.status.GeneratorStatus;
import io.github.uidkit.status.Verdict;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Up while the generators could serve a call now; the details say what is wrong meanwhile. */
record HealthReport(String status, Map<String, Object> details) {

    /** Well within the second that a probe of Kubernetes waits by default. */
    private static final Duration PATIENCE = Duration.ofMillis(600);

    static HealthReport of(Uids uids) {
        if (uids.status().isEmpty()) {
            // Nothing has asked for a generator, so the application does not depend on a store.
            return new HealthReport("UP", Map.of());
        }
        uids.askStores(PATIENCE).join();
        List<Verdict> all = uids.verdicts();
        Map<String, Object> details = new LinkedHashMap<>();
        all.stream()
                .filter(each -> each.state() != Verdict.State.NOT_SERVED)
                .forEach(each -> details.put(each.name(), details(each)));
        return new HealthReport(Verdict.isHealthy(all) ? "UP" : "DOWN", details);
    }

    private static Map<String, Object> details(Verdict verdict) {
        Map<String, Object> details = new LinkedHashMap<>();
        details.put("canIssue", verdict.canIssue());
        verdict.problem().ifPresent(problem -> details.put("problem", problem));
        verdict.figures().ifPresent(status -> addFigures(status, details));
        return details;
    }

    private static void addFigures(GeneratorStatus status, Map<String, Object> details) {
        details.put("recoveries", status.recoveries());
        status.idsInHand().ifPresent(count -> details.put("idsInHand", count));
        status.time().ifPresent(time -> {
            details.put("reservedSeconds", time.reservedLeft().toSeconds());
            details.put("workersHeld", time.workersHeld());
        });
    }
}
