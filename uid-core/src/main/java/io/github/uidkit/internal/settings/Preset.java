package io.github.uidkit.internal.settings;

import io.github.uidkit.layout.Layout;

/** The values of {@code uid.layout}. */
enum Preset {
    DEFAULT,
    JS_SAFE,
    TWITTER,
    TSID,
    BAIDU;

    Layout layout() {
        return switch (this) {
            case DEFAULT -> Layout.DEFAULT;
            case JS_SAFE -> Layout.JS_SAFE;
            case TWITTER -> Layout.TWITTER;
            case TSID -> Layout.TSID;
            case BAIDU -> Layout.BAIDU;
        };
    }
}
