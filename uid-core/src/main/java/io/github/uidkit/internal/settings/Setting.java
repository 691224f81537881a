package io.github.uidkit.internal.settings;

import io.github.uidkit.internal.text.StoreUrls;
import java.util.Set;

/**
 * A key and its value, as the user wrote them.
 *
 * @param layer settings of a later layer override an earlier one's; within a layer, two values for one key clash
 */
public record Setting(String key, String value, int layer) {
    /** Drops the byte-order mark that some editors put before a file's first key, and spaces of any kind at the ends. */
    public Setting {
        key = trim(key.replace("\uFEFF", ""));
        value = trim(value);
    }

    private static String trim(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (start < end && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c);
    }

    /** Whether it is one of the keys that only the Spring Boot starter reads. */
    public boolean isForStarter() {
        return Set.of("uid.enabled", "uid.mybatisplus.generator").contains(SettingName.fold(key));
    }

    public boolean isOurs() {
        return key.regionMatches(true, 0, "uid.", 0, 4);
    }

    /** The setting, for messages: no password, and not too long. */
    @Override
    public String toString() {
        String folded = SettingName.fold(key);
        String shown = folded.endsWith(".password") || folded.endsWith(".secret")
                ? "***"
                : folded.endsWith(".url") || StoreUrls.mayHoldPassword(value) ? StoreUrls.display(value) : value;
        return abridge(key) + "=" + abridge(shown);
    }

    static String abridge(String text) {
        return text.length() > 160 ? text.substring(0, 157) + "..." : text;
    }
}
