package io.github.uidkit.internal.secret;

import io.github.uidkit.internal.runtime.GeneratorName;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.concurrent.atomic.AtomicReference;
import org.bouncycastle.crypto.fpe.FPEFF1Engine;
import org.bouncycastle.crypto.params.FPEParameters;
import org.bouncycastle.crypto.params.KeyParameter;
import org.jspecify.annotations.Nullable;

/**
 * Permutes the numbers of so many digits, with FF1 over AES-256. A result of all zeros is permuted again, so 0 is never
 * shown. This is the only class that touches Bouncy Castle.
 */
public final class Scrambler {
    private static final int RADIX = 10;

    private final KeyParameter key;
    private final String fingerprint;
    private final int digits;

    /** The engine that was used last, while no thread is using it. Numbers mostly come in runs of one series. */
    private final AtomicReference<@Nullable Engine> idle = new AtomicReference<>();

    private record Engine(boolean forward, String tweak, FPEFF1Engine ff1) {}

    public Scrambler(Secret secret, GeneratorName name, int digits) {
        this.digits = digits;
        key = new KeyParameter(secret.derive("scramble", name).get(0));
        fingerprint =
                HexFormat.of().formatHex(secret.derive("fingerprint", name).get(0), 0, 8);
    }

    /** Tells one secret from another, and gives nothing of either away. */
    public String fingerprint() {
        return fingerprint;
    }

    /** Each series, named by the tweak, has a permutation of its own. */
    public long hide(long number, String tweak) {
        return permute(true, number, tweak);
    }

    public long reveal(long shown, String tweak) {
        return permute(false, shown, tweak);
    }

    private long permute(boolean forward, long number, String tweak) {
        Engine engine = engine(forward, tweak);
        byte[] numerals = new byte[digits];
        long rest = number;
        for (int i = digits - 1; i >= 0; i--, rest /= RADIX) {
            numerals[i] = (byte) (rest % RADIX);
        }
        long result = 0;
        while (result == 0) {
            engine.ff1.processBlock(numerals.clone(), 0, digits, numerals, 0);
            for (byte numeral : numerals) {
                result = result * RADIX + numeral;
            }
        }
        idle.set(engine);
        return result;
    }

    private Engine engine(boolean forward, String tweak) {
        Engine last = idle.getAndSet(null);
        if (last != null && last.forward == forward && last.tweak.equals(tweak)) {
            return last;
        }
        FPEFF1Engine ff1 = new FPEFF1Engine();
        ff1.init(forward, new FPEParameters(key, RADIX, tweak.getBytes(StandardCharsets.UTF_8)));
        return new Engine(forward, tweak, ff1);
    }
}
