package io.github.uidkit.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** The callers' tokens. Only their digests are kept, and a check takes the same time whichever matches. */
final class Tokens {
    private static final int MOST_BYTES = 1 << 16;
    private final List<byte[]> digests = new ArrayList<>();

    Tokens(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MOST_BYTES + 1);
            if (bytes.length > MOST_BYTES) {
                throw new IllegalArgumentException(
                        file + " is larger than 64 KiB, the most that a token file may be. Check the path.");
            }
            List<String> lines = new String(bytes, UTF_8)
                    .replace("\uFEFF", "")
                    .lines()
                    .map(String::strip)
                    .toList();
            for (int i = 0; i < lines.size(); i++) {
                if (lines.get(i).matches("[!$-&(-~][!-~]*")) {
                    digests.add(digest(lines.get(i)));
                } else if (!lines.get(i).matches("(?s)|#.*")) {
                    throw new IllegalArgumentException(
                            "Line " + (i + 1) + " of " + file
                                    + " is no token. Write one a line, in ASCII with no spaces or quotes, and save the file as UTF-8.");
                }
            }
        } catch (IOException e) {
            throw new IllegalArgumentException("Cannot read " + file + ". Check the path and its permissions.", e);
        }
        if (digests.isEmpty()) {
            throw new IllegalArgumentException(file + " has no token. Write one on each line.");
        }
    }

    /** A browser cannot send a bearer token, so one may come as the password of a basic login. */
    boolean allow(String authorization) {
        String[] words = authorization.strip().split(" +", 2);
        String token = words.length < 2
                ? ""
                : words[0].equalsIgnoreCase("Bearer")
                        ? words[1]
                        : words[0].equalsIgnoreCase("Basic") ? password(words[1]) : "";
        byte[] given = digest(token);
        boolean known = false;
        for (byte[] digest : digests) {
            known |= MessageDigest.isEqual(digest, given);
        }
        return known;
    }

    private static String password(String login) {
        try {
            return new String(Base64.getDecoder().decode(login), UTF_8).replaceFirst("^[^:]*:", "");
        } catch (IllegalArgumentException malformed) {
            return "";
        }
    }

    private static byte[] digest(String token) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(token.getBytes(UTF_8));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
