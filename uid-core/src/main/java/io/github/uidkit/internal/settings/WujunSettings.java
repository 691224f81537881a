package io.github.uidkit.internal.settings;

import io.github.uidkit.internal.runtime.GeneratorName;
import java.util.Optional;

/** The keys that wujun234's starter for Baidu UidGenerator has under {@code uid.}, and UidKit has not. */
final class WujunSettings {
    private WujunSettings() {}

    /** What to do in place of a key, which is given without its prefix. */
    static Optional<String> replacement(GeneratorName name, String key) {
        return Optional.ofNullable(
                switch (SettingName.fold(key)) {
                    case "enablebackward" -> "Remove it: a clock that steps back never repeats an ID here.";
                    case "maxbackwardseconds" ->
                        "Remove it: " + name.setting("max-ahead")
                                + " limits how far IDs may be ahead of the clock, and " + name.setting("timeout")
                                + " how long a call waits.";
                    case "cacheduidgenerator.boostpower" -> "Write " + name.setting("boostPower") + " in its place.";
                    case "cacheduidgenerator.paddingfactor" ->
                        "Write " + name.setting("paddingFactor") + " in its place.";
                    case "cacheduidgenerator.scheduleinterval" -> "Remove it: the ring is refilled as it is used.";
                    default -> null;
                });
    }
}
