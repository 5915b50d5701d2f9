package loadcast.connectors.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** A few names, to be recognised among bytes without making a string of each candidate. */
final class Words {
    private final String[] words;
    private final byte[][] encoded;

    Words(Collection<String> names) {
        words = names.toArray(String[]::new);
        encoded = Arrays.stream(words).map(word -> word.getBytes(UTF_8)).toArray(byte[][]::new);
    }

    @Nullable
    String find(byte[] bytes, int from, int to) {
        for (int i = 0; i < encoded.length; i++) {
            if (encoded[i].length == to - from && Arrays.equals(bytes, from, to, encoded[i], 0, to - from)) {
                return words[i];
            }
        }
        return null;
    }
}
