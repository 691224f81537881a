package io.github.uidkit.bench.speed;

import io.github.uidkit.Uids;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** What a new JVM does first. It reports the milliseconds from the start of {@code main} until that is done. */
final class FirstId {
    private FirstId() {}

    /** With no argument it runs one query. Otherwise it takes an ID, with the arguments as {@code KEY=VALUE} settings. */
    public static void main(String[] settings) throws SQLException {
        long began = System.nanoTime();
        String url = System.getProperty("store.url");
        String user = System.getProperty("store.user");
        String password = System.getProperty("store.password");
        if (settings.length == 0) {
            Connection connection = DriverManager.getConnection(url, user, password);
            connection.createStatement().executeQuery("SELECT 1").next();
        } else {
            Uids.Builder builder = Uids.builder().storeUrl(url).storeUser(user).storePassword(password);
            for (String pair : settings) {
                builder.set(pair.substring(0, pair.indexOf('=')), pair.substring(pair.indexOf('=') + 1));
            }
            builder.build().unstable().numbers("default").getUID();
        }
        Jvm.report((System.nanoTime() - began) / 1e6);
    }
}
