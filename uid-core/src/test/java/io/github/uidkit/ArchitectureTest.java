package io.github.uidkit;

import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String ROOT = "io.github.uidkit";
    private static final JavaClasses CORE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages(ROOT);

    @Test
    void packagesPointOneWay() {
        List<List<String>> levels = List.of(
                List.of("error"),
                List.of("internal.text"),
                List.of("layout"),
                List.of("status"),
                List.of("store", "generator", "worker"),
                List.of("counter"),
                List.of("internal.runtime", "internal.pace"),
                List.of("internal.sql", "internal.stores"),
                List.of("internal.recovery"),
                List.of("internal.records"),
                List.of("internal.admission", "internal.secret"),
                List.of("internal.loop"),
                List.of("internal.issue", "internal.check"),
                List.of("internal.timed", "internal.counter", "internal.uuid"),
                List.of("internal.serial"),
                List.of("config"),
                List.of("unstable"),
                List.of("internal.settings"),
                List.of("internal.engine"),
                List.of("internal.backfill", "internal.health"),
                List.of("internal.admin"));
        var rule = layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("front door")
                .definedBy(ROOT);
        List<String> below = new ArrayList<>();
        for (List<String> level : levels) {
            for (String name : level) {
                var layer = rule.layer(name).definedBy(ROOT + "." + name).whereLayer(name);
                rule = below.isEmpty()
                        ? layer.mayNotAccessAnyLayer()
                        : layer.mayOnlyAccessLayers(below.toArray(String[]::new));
            }
            below.addAll(level);
        }
        rule.check(CORE);
    }

    @Test
    void uidsIsAloneInTheRootPackage() {
        assertThat(CORE.getPackage(ROOT).getClasses())
                .allMatch(type -> type.getName().matches(".*\\.(Uids(\\$.*)?|package-info)"));
    }
}
