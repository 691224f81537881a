package io.github.uidkit.internal.admission;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.status.Finding;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.StoreTraits;
import io.github.uidkit.store.StoreTraits.Assurance;
import io.github.uidkit.store.StoreTraits.Grade;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides from a store's {@link StoreTraits} which starts to refuse, and what {@code uid check} says. It remembers the traits until
 * the server may have changed. For the store's thread alone, unless a method says otherwise.
 */
public final class StorePolicy {
    private static final String TRUST_DURABILITY = "To accept the risk, set uid.store.trust-durability=true.";
    private static final String TRUST_FAILOVERS =
            "If its replication is synchronous, or it has none, set uid.store.after-failover=trust, and run `uid recover --config YOUR_SETTINGS_FILE` after each restore.";

    private static final String FILES_PUT_BACK =
            "If files are put back, counters and serials notice a copy that is over 3 minutes old and was made while a process ran, unless store.after-failover is trust. After any other, run `uid recover --config YOUR_SETTINGS_FILE`.";

    private final BatchStore store;
    private final Object label;
    private final boolean trustsDurability;
    private volatile @Nullable StoreTraits known;
    private boolean current;

    public StorePolicy(BatchStore store, Object label, boolean trustsDurability) {
        this.store = store;
        this.label = label;
        this.trustsDurability = trustsDurability;
    }

    /** What the store says of itself. It is asked only if the last answer is out of date. */
    public StoreTraits traits() {
        StoreTraits traits = known;
        if (traits == null || !current) {
            traits = store.traits();
            known = traits;
            current = true;
        }
        return traits;
    }

    /** Whether its data ends with this process. A new name then steps over the IDs in use, and is not refused for them. */
    public boolean endsWithProcess() {
        return traits().reach() == StoreTraits.Reach.PROCESS;
    }

    /** The store's last answer, if it has been asked. Any thread may call. */
    public Optional<StoreTraits> lastKnown() {
        return Optional.ofNullable(known);
    }

    /** Has the store asked again next time. */
    public void forget() {
        current = false;
    }

    /** Throws unless the store is fit to hold reservations. */
    public void require(StoreTraits traits, boolean trustsFailovers) {
        if (traits.waitsForCallers()) {
            throw refusal(
                    "It has one writer at a time, so no ID could be reserved while a transaction of the application's is open.",
                    "Give UidKit a file of its own in uid.store.url. If this one has given IDs, take its names there with `uid move`.");
        }
        if (traits.durability().grade() == Grade.UNSAFE && !trustsDurability) {
            throw refusal(traits.durability().text(), remedy(traits.durability(), TRUST_DURABILITY));
        }
        if (traits.losses().grade() == Grade.UNSAFE && !trustsFailovers) {
            throw refusal(traits.losses().text(), remedy(traits.losses(), TRUST_FAILOVERS));
        }
    }

    private UidSettingsException refusal(String why, String remedy) {
        // Somebody may now mend the server.
        forget();
        return new UidSettingsException(label + " cannot be the store. " + why + " " + remedy);
    }

    /** Hidden failovers are only a warning here, since each generator has its own setting for them. */
    public List<Finding> findings() {
        StoreTraits traits = traits();
        Assurance durability = traits.durability();
        return List.of(
                durability.grade() == Grade.UNSAFE && !trustsDurability
                        ? Finding.fail("durability", durability.text(), remedy(durability, TRUST_DURABILITY))
                        : finding("durability", durability, ""),
                traits.losses().grade() == Grade.SOUND && traits.reach() != StoreTraits.Reach.PROCESS
                        ? Finding.ok("losses", traits.losses().text() + " " + FILES_PUT_BACK)
                        : finding("losses", traits.losses(), TRUST_FAILOVERS));
    }

    private static Finding finding(String subject, Assurance assurance, String ifUnsafe) {
        return assurance.grade() == Grade.SOUND
                ? Finding.ok(subject, assurance.text())
                : Finding.warn(
                        subject,
                        assurance.text(),
                        remedy(assurance, assurance.grade() == Grade.UNSAFE ? ifUnsafe : ""));
    }

    private static String remedy(Assurance assurance, String otherwise) {
        return (assurance.remedy() + " " + otherwise).strip();
    }
}
