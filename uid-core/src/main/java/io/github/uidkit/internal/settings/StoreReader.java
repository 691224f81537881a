package io.github.uidkit.internal.settings;

import io.github.uidkit.internal.runtime.Directories;
import io.github.uidkit.store.StoreSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Reads where a generator's stores are. */
final class StoreReader {
    private static final Pattern STEPPED_KEY = Pattern.compile("stores\\.(\\d+)\\.(\\w+)");

    private final Values values;
    private final boolean createSchema;
    private final boolean trustDurability;
    private final Duration callTimeout;
    private final String sharedPassword;
    private final @Nullable Path passwordFile;

    StoreReader(Values values, Duration timeout) {
        this.values = values;
        createSchema = values.flag(SettingName.STORE_CREATE_SCHEMA, true);
        trustDurability = values.flag(SettingName.STORE_TRUST_DURABILITY, false);
        // Under half, so that a caller has time for a second attempt, or to be told why the first failed.
        callTimeout = timeout.multipliedBy(2).dividedBy(5);
        boolean ownText = values.own().containsKey(SettingName.STORE_PASSWORD.text());
        boolean ownFile = values.own().containsKey(SettingName.STORE_PASSWORD_FILE.text());
        if (ownText && ownFile && !values.text(SettingName.STORE_PASSWORD).isEmpty()) {
            values.fault(
                    SettingName.STORE_PASSWORD_FILE,
                    "and " + values.key(SettingName.STORE_PASSWORD) + " both give the password. Keep one.");
        }
        // A generator's own key of either kind replaces the one that it inherits.
        sharedPassword = ownFile ? "" : values.text(SettingName.STORE_PASSWORD);
        passwordFile = values.has(SettingName.STORE_PASSWORD_FILE) && (ownFile || !ownText)
                ? values.read(SettingName.STORE_PASSWORD_FILE, Path.of(""), Directories::parse)
                : null;
    }

    /** The stores by offset: a single one is at offset 1. Empty if none is set. */
    SortedMap<Integer, StoreSettings> read(int increment, @Nullable DataSource dataSource) {
        SortedMap<Integer, StoreSettings> stores = stepped(increment);
        if (values.own().keySet().stream().noneMatch(STEPPED_KEY.asMatchPredicate())) {
            if (increment > 1) {
                values.fault(
                        SettingName.INCREMENT,
                        "needs a store for each offset in use. Set "
                                + values.name().setting("stores.1.url") + ", and so on.");
            }
            Optional<Setting> url = values.setting(SettingName.STORE_URL);
            if (url.isPresent()) {
                stores.put(1, at(url.get(), values.text(SettingName.STORE_USER), sharedPassword));
            } else if (dataSource != null) {
                Stream.of(SettingName.STORE_USER, SettingName.STORE_PASSWORD, SettingName.STORE_PASSWORD_FILE)
                        .filter(key -> !values.text(key).isEmpty())
                        .forEach(
                                key -> values.fault(
                                        key,
                                        "is not used, since the DataSource has its own login. Remove it, or set uid.store.url."));
                stores.put(
                        1, new StoreSettings("", "", "", null, dataSource, createSchema, trustDurability, callTimeout));
            }
        }
        return stores;
    }

    private SortedMap<Integer, StoreSettings> stepped(int increment) {
        SortedMap<Integer, StoreSettings> stores = new TreeMap<>();
        values.own().forEach((key, setting) -> {
            Matcher matcher = STEPPED_KEY.matcher(key);
            if (!matcher.matches()) {
                return;
            }
            int offset = Integer.parseInt(matcher.group(1));
            Setting url = values.own().get("stores." + offset + ".url");
            if (offset < 1 || offset > increment) {
                values.fault(setting + " has an offset outside 1 to " + increment + ". Change it, or set "
                        + values.key(SettingName.INCREMENT) + " to the most stores there will ever be.");
            } else if (url == null) {
                values.fault(setting + " belongs to no store. Set "
                        + values.name().setting("stores." + offset + ".url") + ".");
            } else {
                stores.computeIfAbsent(
                        offset,
                        unused -> at(
                                url,
                                part(offset, "user", values.text(SettingName.STORE_USER)),
                                part(offset, "password", sharedPassword)));
            }
        });
        if (new HashSet<>(stores.values()).size() < stores.size()) {
            values.fault(values.name().setting("stores")
                    + " has one store at two offsets. Give each offset a database of its own.");
        }
        return stores;
    }

    private String part(int offset, String part, String fallback) {
        Setting setting = values.own().get("stores." + offset + "." + part);
        return setting == null ? fallback : setting.value();
    }

    private StoreSettings at(Setting url, String user, String password) {
        if (!url.value().matches("(?is)embedded|memory|[a-z][a-z0-9+.-]*:.+")) {
            values.fault(
                    (url.value().isEmpty() ? Setting.abridge(url.key()) + " is empty" : url + " is not a store's URL")
                            + ". Use jdbc:..., redis://..., zookeeper://..., embedded or embedded:DIR.");
        }
        return new StoreSettings(
                url.value(),
                user,
                password,
                password.isEmpty() ? passwordFile : null,
                null,
                createSchema,
                trustDurability,
                callTimeout);
    }
}
