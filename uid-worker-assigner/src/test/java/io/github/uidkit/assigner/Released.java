package io.github.uidkit.assigner;

import io.github.uidkit.servers.Programs;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** The command of an earlier release, whose uid.jar the property {@code released.jar} names. */
final class Released {
    private Released() {}

    /** The command line that runs it on some settings. */
    static List<String> command(Properties settings, String... arguments) {
        String jar = System.getProperty("released.jar", "");
        if (jar.isEmpty()) {
            throw Programs.missing("The last release's uid.jar (-Dreleased.jar)");
        }
        List<String> command = new ArrayList<>(List.of("java", "-XX:TieredStopAtLevel=1", "-jar", jar));
        command.addAll(List.of(arguments));
        settings.forEach((key, value) -> command.addAll(List.of("--set", key + "=" + value)));
        return command;
    }
}
