package io.github.uidkit.internal.secret;

import io.github.uidkit.generator.PublicIds;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.internal.text.Base62;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.List;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;

/**
 * A public ID is one AES-128 block over the ID and 64 bits that tie it to the name, both big-endian. Each half of the block
 * is then written as 11 digits of base 62. Of the 32 bytes derived for the name, 16 are the key and the next 8 that tie.
 */
public final class AesPublicIds implements PublicIds {
    private static final int HALF = Base62.WIDTH;
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private final GeneratorName name;
    private final String prefix;
    private final byte[] blank;
    private final List<Version> versions;
    private final Version newest;

    private record Version(long tie, ThreadLocal<Block> encrypting, ThreadLocal<Block> decrypting) {}

    /** One thread's cipher and buffers, since a cipher is for one thread at a time. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Block(Cipher cipher, byte[] in, byte[] out, byte[] text) {
        byte[] run(long high, long low) {
            LONG.set(in, 0, high);
            LONG.set(in, 8, low);
            try {
                cipher.doFinal(in, 0, in.length, out, 0);
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
            return out;
        }
    }

    public AesPublicIds(Secret secret, GeneratorName name, String prefix) {
        this.name = name;
        this.prefix = prefix;
        blank = Arrays.copyOf(prefix.getBytes(StandardCharsets.US_ASCII), prefix.length() + 2 * HALF);
        versions = secret.derive("public", name).stream()
                .map(derived -> new Version(
                        (long) LONG.get(derived, 16),
                        ciphers(Cipher.ENCRYPT_MODE, derived),
                        ciphers(Cipher.DECRYPT_MODE, derived)))
                .toList();
        newest = versions.get(0);
    }

    @SuppressWarnings("InsecureCryptoUsage") // One block needs no mode.
    private ThreadLocal<Block> ciphers(int mode, byte[] derived) {
        return ThreadLocal.withInitial(() -> {
            try {
                Cipher cipher = Cipher.getInstance("AES/ECB/NoPadding");
                cipher.init(mode, new SecretKeySpec(derived, 0, 16, "AES"));
                return new Block(cipher, new byte[16], new byte[16], blank.clone());
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
        });
    }

    @Override
    @SuppressWarnings("deprecation") // String's constructor with a charset is too large to inline.
    public String encode(long id) {
        if (id < 0) {
            throw new IllegalArgumentException(id + " is not an ID: an ID is never negative.");
        }
        Block own = newest.encrypting.get();
        byte[] block = own.run(id, newest.tie);
        byte[] text = own.text;
        Base62.write((long) LONG.get(block, 0), text, text.length - 2 * HALF);
        Base62.write((long) LONG.get(block, 8), text, text.length - HALF);
        return new String(text, 0, 0, text.length);
    }

    @Override
    public long decode(String text) {
        if (text.length() == blank.length && text.startsWith(prefix)) {
            long high = read(text, prefix.length());
            long low = read(text, prefix.length() + HALF);
            for (Version version : versions) {
                byte[] block = version.decrypting.get().run(high, low);
                if ((long) LONG.get(block, 8) == version.tie) {
                    return (long) LONG.get(block, 0);
                }
            }
        }
        throw refuse();
    }

    private long read(String text, int at) {
        try {
            return Base62.read(text, at);
        } catch (NumberFormatException e) {
            throw refuse();
        }
    }

    private IllegalArgumentException refuse() {
        return new IllegalArgumentException(
                "That is not a public ID of " + name + ", which is " + (prefix.isEmpty() ? "" : prefix + " and ")
                        + "22 letters and digits. Check that it is whole and in its own case, and that it was made with this name and secret.");
    }
}
